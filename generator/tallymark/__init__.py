"""Project health reports. The Python functions are in `tallymark.api`."""

__version__ = "0.2.0"
