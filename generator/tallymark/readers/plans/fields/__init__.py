"""Reads the fields of a plan and of its steps."""
