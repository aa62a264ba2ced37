"""Finds secrets in text, by their shape, by their label or in the environment."""
