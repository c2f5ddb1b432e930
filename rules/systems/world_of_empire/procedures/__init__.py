"""The game's rolls. Each module lists those of its kind that a character has."""
