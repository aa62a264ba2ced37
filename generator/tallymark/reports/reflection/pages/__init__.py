"""The page of a reflection."""
