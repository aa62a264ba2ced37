"""Measurements of speed, memory and accuracy, none of which is a test."""
