"""The page on which each test has its history."""
