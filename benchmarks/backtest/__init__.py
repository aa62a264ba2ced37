"""How often the prospect is right, on the plans in real repositories."""
