"""Taking a character away as its file, and bringing one in."""
