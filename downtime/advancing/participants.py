"""Everything that days act on."""

from downtime.advancing.calendar_events import CalendarEvents
from downtime.advancing.characters import Characters
from downtime.advancing.participant import Participant

PARTICIPANTS: list[type[Participant]] = [Characters, CalendarEvents]
"""In the order in which they take each day, and so draw dice. An undo goes the other way."""


def participants() -> list[Participant]:
    return [kind() for kind in PARTICIPANTS]
