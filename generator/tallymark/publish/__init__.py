"""What leaves the machine: the archive branch, Pages, workflows, links and comments."""
