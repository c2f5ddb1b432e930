"""The roster of a page that lists waiting rolls. With none waiting, it saves their query."""

from django.db.models import Exists, OuterRef

from campaign.models import Member
from characters.access import controls
from characters.roster import Roster
from table.calls.models import RequestStatus, RollRequest


class RosterWithCalls(Roster):
    def __init__(self, member: Member) -> None:
        waiting = RollRequest.objects.filter(
            character=OuterRef("pk"), standing=RequestStatus.WAITING
        )
        super().__init__(member, is_called=Exists(waiting))
        answerable = (each for each in self.characters if controls(member, each))
        self.anyone_is_called = any(each.is_called for each in answerable)  # type: ignore[attr-defined]
