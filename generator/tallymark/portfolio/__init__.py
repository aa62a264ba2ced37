"""Many projects in one site, from their records alone."""
