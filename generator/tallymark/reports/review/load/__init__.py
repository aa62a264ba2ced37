"""Reads the two sides of a change."""
