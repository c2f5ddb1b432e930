from characters.models.characters import Character, Entry, Milestone, Portrait, Status, long_columns
from characters.models.ledgers import Holder, LedgerEntry, Tag
from characters.models.rolls import Roll

__all__ = [
    "Character",
    "Entry",
    "Holder",
    "LedgerEntry",
    "Milestone",
    "Portrait",
    "Roll",
    "Status",
    "Tag",
    "long_columns",
]
