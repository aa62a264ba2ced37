"""Reads plans of every dialect and scope."""
