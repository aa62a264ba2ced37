"""Reads files of test results, a module a format, and makes one set of cases of them."""
