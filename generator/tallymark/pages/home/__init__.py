"""The home page: where the project stands, what moved, and what to do next."""
