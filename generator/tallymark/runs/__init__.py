"""Whole runs: read the sources, apply the rules, store the record, write the pages."""
