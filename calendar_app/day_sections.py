"""What happened on a day, for its page in the calendar."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from campaign.models import Member

MAX_ROWS = 100


@dataclass(frozen=True, slots=True)
class DaySection:
    title: str
    template: str
    """The template that renders `rows`."""
    found: Sequence[object]
    """Newest first. One more than `MAX_ROWS` is enough to show that there are others."""

    @property
    def rows(self) -> Sequence[object]:
        return self.found[:MAX_ROWS]

    @property
    def is_cut_short(self) -> bool:
        return len(self.found) > MAX_ROWS


def of_day(member: Member, day: int) -> list[DaySection]:
    """Each function in `settings.DAY_SECTIONS` gives what a member may know of a day."""
    sections = (import_string(path)(member, day) for path in settings.DAY_SECTIONS)
    return [section for section in sections if section.found]
