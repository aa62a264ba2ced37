"""The reckoning's record and rules: what is left, given what was proved."""
