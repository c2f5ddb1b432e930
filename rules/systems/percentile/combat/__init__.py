"""Fights. The text's chapter on combat is missing, so they are made of its plain tests."""
