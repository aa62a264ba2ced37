"""What the repository shows for and against each step."""
