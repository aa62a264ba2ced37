"""Reads the evidence of a reflection."""
