"""The counting of each category."""
