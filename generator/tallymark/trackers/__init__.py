"""Clients for GitHub, Linear and Jira."""
