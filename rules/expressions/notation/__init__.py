"""Dice as people write them: `2d6 + 3`, `4d6kh3`, `d20 + Stealth # past the guard`."""
