"""Suggests tests for untied promises, and records the ties that someone confirms."""
