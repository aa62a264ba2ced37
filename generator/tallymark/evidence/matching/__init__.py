"""Matches the tests that the source has with the cases that results name."""
