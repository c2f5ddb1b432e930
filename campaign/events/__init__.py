"""The outbox, in which each action tells what happened, and what reads it."""
