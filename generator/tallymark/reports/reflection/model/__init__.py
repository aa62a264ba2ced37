"""The record of a reflection."""
