"""The prospect: a pre-mortem of a plan."""
