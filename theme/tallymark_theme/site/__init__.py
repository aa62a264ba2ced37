"""The MkDocs theme, which extends Material."""
