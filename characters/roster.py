"""A campaign's characters as one member sees them, sorted into groups by a single query."""

from dataclasses import dataclass

from django.db.models.expressions import Combinable

from campaign.models import Member
from characters import access
from characters.models import Character, Status

PUT_ASIDE = (Status.RETIRED, Status.WITHDRAWN)


@dataclass(frozen=True, slots=True)
class RosterTile:
    character: Character
    readable: bool
    mine: bool


class Roster:
    def __init__(self, member: Member, **annotations: Combinable) -> None:
        known = access.known_characters(member).defer("draft", "notes", "dm_notes", "created_at")
        self.characters = characters = known.annotate(**annotations)
        self.anyone_is_absent = any(each.owner and not each.owner.is_active for each in characters)
        tiles = [
            RosterTile(each, access.can_read(member, each), each.owner_id == member.user_id)
            for each in characters
        ]
        tiles.sort(key=lambda tile: not tile.mine)
        playing = [tile for tile in tiles if tile.character.in_play]
        self.party = [tile for tile in playing if not tile.character.is_npc]
        self.npcs = [tile for tile in playing if tile.character.is_npc]
        self.retired = [tile for tile in tiles if tile.character.status in PUT_ASIDE]
        self.unapproved = [
            tile
            for tile in tiles
            if tile.character.unapproved and tile.character.status not in PUT_ASIDE
        ]
        self.mine = [tile.character for tile in playing + self.unapproved if tile.mine]
        self.to_approve = [
            tile.character
            for tile in self.unapproved
            if member.is_dm and tile.character.status == Status.PENDING
        ]
