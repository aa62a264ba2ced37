"""Checks what each step says about the repository against the repository as it is."""
