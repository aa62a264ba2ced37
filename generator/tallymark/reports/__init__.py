"""A package for each kind of report. They share only their models."""
