"""The outbox, where each action records its events, and the live updates that it drives."""
