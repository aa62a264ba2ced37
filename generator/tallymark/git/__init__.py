"""All reading of git."""
