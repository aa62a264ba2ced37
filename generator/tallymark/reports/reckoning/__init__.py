"""The reckoning: what is left, given what was proved."""
