"""Finds tests, definitions and uses in source code. Nothing is imported or run."""
