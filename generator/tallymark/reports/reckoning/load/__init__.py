"""Finds and reads each kind of input of a reckoning."""
