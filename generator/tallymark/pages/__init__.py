"""Turns records into the Markdown, HTML, feed and badge files of an archive."""
