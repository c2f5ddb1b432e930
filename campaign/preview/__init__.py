"""A DM looks at the campaign through another member's eyes, and can change nothing meanwhile."""
