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
        seats = [
            RosterTile(each, access.can_read(member, each), each.owner_id == member.user_id)
            for each in characters
        ]
        seats.sort(key=lambda seat: not seat.mine)
        playing = [seat for seat in seats if seat.character.in_play]
        self.party = [seat for seat in playing if not seat.character.is_npc]
        self.npcs = [seat for seat in playing if seat.character.is_npc]
        self.retired = [seat for seat in seats if seat.character.status in PUT_ASIDE]
        self.unapproved = [
            seat
            for seat in seats
            if seat.character.unapproved and seat.character.status not in PUT_ASIDE
        ]
        self.mine = [seat.character for seat in playing + self.unapproved if seat.mine]
        self.to_approve = [
            seat.character
            for seat in self.unapproved
            if member.is_dm and seat.character.status == Status.PENDING
        ]
