"""The time of day, in ten fingers from dawn. No rule depends on it."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from calendar_app import clock
from calendar_app.access import advances_of
from calendar_app.models import FINGERS, TimeOfDay
from campaign.actions import action
from campaign.models import Action, Campaign
from rules.errors import Refusal

WHICH_FINGER = f"Choose a finger from 1 to {FINGERS}."


@dataclass(frozen=True, slots=True)
class Finger:
    number: int
    name: str
    hour: str

    @property
    def is_dark(self) -> bool:
        return self.number > FINGERS // 2


DAY = (
    Finger(1, "First finger", "Dawn"),
    Finger(2, "Two fingers", "Morning"),
    Finger(3, "Three fingers", "Noon"),
    Finger(4, "Four fingers", "Mid-afternoon"),
    Finger(5, "Five fingers", "Sunset"),
    Finger(6, "Six fingers", "Evening"),
    Finger(7, "Seven fingers", "Night"),
    Finger(8, "Eight fingers", "Midnight"),
    Finger(9, "Nine fingers", "The small hours"),
    Finger(10, "Ten fingers", "Before dawn"),
)


def now(campaign: Campaign) -> Finger:
    """Every advance arrives at dawn, and undoing one returns to the time at which it left."""
    since = advances_of(campaign).standing().filter(action__gt=OuterRef("action"))
    today = TimeOfDay.objects.filter(action__campaign=campaign, action__day=campaign.day)
    latest = today.exclude(Exists(since)).last()
    return DAY[latest.finger - 1 if latest else 0]


@action("set_time")
def set_time(act: Action, *, finger: int, day: int | None = None) -> None:
    """`day` is the day that the DM was looking at."""
    if day not in {None, act.day}:
        raise Refusal(f"It is now {clock.today(act.campaign)}, so the time was not set.")
    if not 1 <= finger <= FINGERS:
        raise Refusal(WHICH_FINGER, field="finger")
    TimeOfDay.objects.create(action=act, finger=finger)
