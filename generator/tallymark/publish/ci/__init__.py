"""What runs in continuous integration: the workflows, and what they show on a forge."""
