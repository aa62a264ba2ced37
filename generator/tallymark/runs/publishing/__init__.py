"""The parts of publishing: the ratchet across machines, and GitHub Actions."""
