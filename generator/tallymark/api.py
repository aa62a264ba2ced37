"""The three reports as Python functions."""
