"""The time of day, in ten parts from dawn. No rule depends on it."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from django.db.models import Exists, OuterRef

from calendar_app import clock
from calendar_app.access import advances_of
from calendar_app.event_kinds import TIME_SET
from calendar_app.models import DAY_PARTS, TimeOfDay
from campaign.actions import action
from campaign.events.outbox import tell
from campaign.models import Action, Campaign
from campaign.policies import DMS
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class DayPart:
    number: int
    name: str
    hour: str

    @property
    def is_dark(self) -> bool:
        return self.number > DAY_PARTS // 2


_NAMES = tomllib.loads(Path(__file__).with_name("day_parts.toml").read_text("utf-8"))
DAY = tuple(DayPart(number, **names) for number, names in enumerate(_NAMES["parts"], 1))
WHICH_PART = f"Choose a {_NAMES['unit']} from 1 to {DAY_PARTS}."


def now(campaign: Campaign) -> DayPart:
    """Every advance arrives at dawn, and undoing one returns to the time at which it left."""
    since = advances_of(campaign).standing().filter(action__gt=OuterRef("action"))
    today = TimeOfDay.objects.filter(action__campaign=campaign, action__day=campaign.day)
    latest = today.exclude(Exists(since)).last()
    return DAY[latest.part - 1 if latest else 0]


@action("set_time", DMS)
def set_time(act: Action, *, part: int, day: int | None = None) -> None:
    """`day` is the day that the DM was looking at."""
    if day not in {None, act.day}:
        raise Refusal(f"It is now {clock.today(act.campaign)}, so the time was not set.")
    if not 1 <= part <= DAY_PARTS:
        raise Refusal(WHICH_PART, field="part")
    tell(act, TIME_SET, TimeOfDay.objects.create(action=act, part=part))
