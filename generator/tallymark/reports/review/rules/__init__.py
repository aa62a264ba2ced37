"""What a review finds. Pure functions of what was loaded."""
