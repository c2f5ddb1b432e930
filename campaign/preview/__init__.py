"""A DM views the campaign as another member sees it, and can change nothing meanwhile."""
