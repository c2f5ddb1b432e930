from characters.models.characters import Character, Entry, Milestone, Portrait, Status
from characters.models.rolls import Roll

__all__ = ["Character", "Entry", "Milestone", "Portrait", "Roll", "Status"]
