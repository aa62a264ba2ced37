"""Everything that knows of MkDocs."""
