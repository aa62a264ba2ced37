"""Reads what a step says about code: names, line ranges, quotes, commands and packages."""
