"""Reads and adds to the knowledge folder: its index, libraries, logs and backlogs."""
