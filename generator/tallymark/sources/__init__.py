"""All reading of git and of files. What comes out is typed evidence."""
