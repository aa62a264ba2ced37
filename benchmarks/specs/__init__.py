"""Measures the checking of ticks and the suggesting of ties on real repositories."""
