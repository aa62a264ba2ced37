"""Keeps a served site up to date with the repository."""
