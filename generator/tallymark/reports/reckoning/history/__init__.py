"""What became of each row over the stored reckonings."""
