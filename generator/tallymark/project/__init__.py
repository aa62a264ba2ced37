"""Where a run takes place: the workspace, its settings and the session."""
