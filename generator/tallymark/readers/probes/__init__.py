"""Bounded, read-only looks at a repository on behalf of plans."""
