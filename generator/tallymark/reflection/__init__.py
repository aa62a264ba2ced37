"""The reflection's record and rules: how the project is being worked."""
