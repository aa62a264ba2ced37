"""What a plan says about code, what stands beside it, and what the probes find for it."""
