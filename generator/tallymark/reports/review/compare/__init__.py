"""Loads both sides of a change, and applies the rules to them."""
