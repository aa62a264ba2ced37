"""What the sources found, as plain typed values for the rules."""
