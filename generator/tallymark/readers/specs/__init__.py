"""Reads specs: their requirements in each dialect, their tasks, and what the tasks name."""
