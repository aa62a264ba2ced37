"""Reads a project's files into typed evidence."""
