"""The two pages of a reckoning."""
