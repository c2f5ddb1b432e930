"""Editing, making and importing a campaign's calendar."""
