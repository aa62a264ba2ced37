"""The prospect's record and rules: a pre-mortem of a plan."""
