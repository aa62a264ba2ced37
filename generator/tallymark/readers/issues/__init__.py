"""Reads the issues that GitHub, Jira and Linear export."""
