"""Seeded play in every game, written as text and compared with the files in `expected/`.

A recording shows that a refactoring changed nothing. It does not show that a rule is right.
Each subject has a driver here, which follows the engine's names. The text does not use them.
"""
