"""Compares two ledgers: what changed, and the ratchet."""
