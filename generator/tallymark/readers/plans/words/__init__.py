"""What a plan's labels, verbs, paths and headings mean."""
