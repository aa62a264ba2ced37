"""Where a project's records are: in a checkout, or on a remote's archive branch."""
