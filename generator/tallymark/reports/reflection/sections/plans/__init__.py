"""Plan records."""
