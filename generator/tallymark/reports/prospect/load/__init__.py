"""Reads a plan, and all that it is judged against."""
