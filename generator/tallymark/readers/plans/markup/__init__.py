"""Turns a plan's text into an outline."""
