"""Exporting and importing one character as a JSON file."""
