"""The record of a prospect."""
