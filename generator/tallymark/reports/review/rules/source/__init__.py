"""The findings that the source of tests gives, with no results."""
