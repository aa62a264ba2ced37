"""Measures how often a plan's steps are counted rightly, and fits the points that choose them."""
