"""Board flow."""
