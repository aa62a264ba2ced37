"""Answers from people and programs: their form, checking and collection."""
