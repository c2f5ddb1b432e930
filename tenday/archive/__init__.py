"""A campaign as one file, to take to another site. docs/export.md has the format."""
