"""From rows to jobs in waves."""
