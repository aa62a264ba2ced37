"""The Test Anything Protocol."""
