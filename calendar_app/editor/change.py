"""What would move if a campaign took another calendar.

Every day keeps its number, so whatever was ten days ago is still ten days ago. What changes is
how each is written.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max, Min

from calendar_app import clock
from calendar_app.access import visible_events
from calendar_app.arithmetic import OUT_OF_RANGE, Calendar
from calendar_app.importers.imported import Imported, ImportedEvent
from calendar_app.models import Repeats
from campaign.digests import fingerprint
from campaign.models import Member
from rules.errors import Refusal

Check = Callable[[Member, Calendar], Iterable[str]]
CHECKS: list[Check] = []


def warns(check: Check) -> Check:
    """Register what another app would lose to a calendar, as sentences for the DM."""
    CHECKS.append(check)
    return check


@dataclass(frozen=True, slots=True)
class Move:
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Change:
    member: Member
    draft: Imported

    @cached_property
    def old(self) -> Calendar:
        return clock.calendar_of(self.member.campaign)

    @property
    def new(self) -> Calendar:
        return self.draft.calendar

    @property
    def fingerprint(self) -> str:
        """Differs as soon as the DM would be agreeing to something else."""
        shown = f"{self.member.campaign.day}{self.old.model_dump_json()}"
        return fingerprint(f"{shown}{self.draft.model_dump_json()}")

    def require_room(self) -> None:
        campaign = self.member.campaign
        days = [campaign.day]
        for rows in (campaign.actions, campaign.events):
            days += rows.aggregate(Min("day"), Max("day")).values()
        if any(day is not None and day not in self.new.all_days for day in days):
            raise Refusal(f"{OUT_OF_RANGE} Some of this campaign's days would fall outside it.")

    @property
    def today(self) -> Move:
        return self._move("Today", self.member.campaign.day)

    @cached_property
    def history(self) -> list[Move]:
        """The first and the last of the other days on which anything was done, if any moves."""
        campaign = self.member.campaign
        done = campaign.actions.exclude(day=campaign.day).order_by("day")
        days = done.values_list("day", flat=True).distinct()
        moves = [move for day in days if (move := self._move("", day)).before != move.after]
        if len(moves) < 2:
            return [Move("The one day that moves", move.before, move.after) for move in moves]
        ends = {f"The first of {len(moves):,} days that move": moves[0], "The last": moves[-1]}
        return [Move(what, move.before, move.after) for what, move in ends.items()]

    @cached_property
    def events(self) -> list[Move]:
        moves = []
        for event in visible_events(self.member).order_by("day", "pk"):
            repeats = "" if event.repeats == Repeats.NEVER else event.get_repeats_display().lower()
            moves.append(self._move(", ".join(filter(None, [event.title, repeats])), event.day))
        return [move for move in moves if move.before != move.after]

    @cached_property
    def warnings(self) -> list[str]:
        return [warning for check in CHECKS for warning in check(self.member, self.new)]

    @cached_property
    def arrivals(self) -> list[ImportedEvent]:
        """The file's events, without those that an earlier import brought."""
        there = set(visible_events(self.member).values_list("title", "day", "repeats"))
        return [
            event
            for event in self.draft.events
            if (event.title, event.day, event.repeats) not in there
            and event.day in self.new.all_days
        ]

    @property
    def dated_arrivals(self) -> list[tuple[ImportedEvent, str]]:
        return [(event, str(self.new.date(event.day))) for event in self.arrivals]

    def _move(self, what: str, day: int) -> Move:
        return Move(what, str(self.old.date(day)), str(self.new.date(day)))
