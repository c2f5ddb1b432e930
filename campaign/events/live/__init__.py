"""Tells open pages that their campaign has changed. docs/live.md follows a change through."""
