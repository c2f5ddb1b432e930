"""What takes days in the percentile game: guilds, lessons, animals' tricks and trails."""
