"""From evidence to classified rows."""
