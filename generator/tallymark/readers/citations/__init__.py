"""Finds the ids that tests and documents name."""
