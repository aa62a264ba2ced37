"""Readers: they do the I/O, and give typed evidence."""
