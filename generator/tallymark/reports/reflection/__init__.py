"""The reflection: how the project is being worked."""
