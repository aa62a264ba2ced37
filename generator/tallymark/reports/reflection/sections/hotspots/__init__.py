"""Where rework lands."""
