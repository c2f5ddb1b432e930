"""Calendars and events from the files of other programs. Nothing here knows Django."""
