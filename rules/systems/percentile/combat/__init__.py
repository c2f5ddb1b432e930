"""Fights, built from ordinary tests because the game's text lacks its combat chapter."""
