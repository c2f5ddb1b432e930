"""What is deleted, across all apps: restoring it, purging it, and deleting an account."""
