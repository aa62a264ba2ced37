"""What every page is rendered with: the templates, and addresses on the forge."""
