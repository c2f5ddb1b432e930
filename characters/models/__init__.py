from characters.models.characters import Character, Entry, Milestone, Portrait, Status
from characters.models.rolls import Audience, Roll

__all__ = ["Audience", "Character", "Entry", "Milestone", "Portrait", "Roll", "Status"]
