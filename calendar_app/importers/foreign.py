"""What the readers of other programs' files share."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from calendar_app.arithmetic import Calendar
from calendar_app.importers.imported import Imported, ImportedEvent, Repeat
from calendar_app.importers.prose import Prose, one_line, read_html
from calendar_app.schema import Accent, DayCount, Period
from rules.errors import Refusal
from rules.names import either, plain

T = TypeVar("T")

MOST_EVENTS = 5_000
LONGEST_EVENT = 3_650
LONGEST_TEXT = 100_000
MOST_NAMED = 12
YEARS_TO_LOOK_BACK = 12
ACCENTS: dict[str, Accent] = {
    "spring": "spring",
    "summer": "summer",
    "autumn": "autumn",
    "fall": "autumn",
    "winter": "winter",
}
NO_SUCH_DATE = "Events left out, as their dates are not in the calendar"
OWN_PHASES = "Moons that get eight even phases in place of their own"
SEASONS = "Seasons only colour the months. Their first days, daylight and weather are left out."
CLOCK = "The clock and the time of day are left out."
NO_TODAY = "The file's current date is not in its own calendar, and is left out."
CATEGORIES = "The categories and colours of events are left out."


class ForeignRecord(BaseModel):
    """Exports are loosely typed: numbers come as text, and null or "" stands for the default."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value not in (None, "", [])}
        return data


@dataclass
class Findings:
    """The events and the losses, gathered while a file is read."""

    source: str
    events: list[ImportedEvent] = field(default_factory=list)
    losses: dict[str, list[str]] = field(default_factory=dict)

    def lose(self, what: str, *names: str) -> None:
        """Record what could not be imported: a sentence, or a heading with the names under it."""
        self.losses.setdefault(what, []).extend(f"“{one_line(name)}”" for name in names)

    def description(self, html: str, name: str) -> str:
        """A month's or an era's description. One with a secret is dropped, as players read it."""
        prose = read_html(html)
        if prose.has_secret:
            self.lose("Descriptions that are left out, as they hold a secret", name)
            return ""
        return prose.text[:2_000]

    def expect(self, events: Sequence[object]) -> None:
        if len(events) > MOST_EVENTS:
            raise Refusal(f"It has {len(events):,} events, and the limit is {MOST_EVENTS:,}.")

    @contextmanager
    def skipping_faults(self, title: str) -> Iterator[None]:
        """Report an invalid event as a loss, instead of failing the whole import."""
        try:
            yield
        except Refusal:
            self.lose(NO_SUCH_DATE, title)
        except ValidationError:
            self.lose("Events left out, as they could not be read", title)

    def add_event(
        self, title: str, prose: Prose, *, day: int, days: int, repeats: Repeat, hidden: bool
    ) -> None:
        if prose.has_secret and not hidden:
            self.lose("Events now for DMs only, as part of their text is secret", title)
        if days > LONGEST_EVENT or len(prose.text) > LONGEST_TEXT:
            self.lose("Events cut short, as they or their texts are too long", title)
        if prose.had_markup:
            self.lose("The texts of events lose their formatting, links and pictures.")
        event = ImportedEvent(
            title=one_line(title) or "Untitled",
            text=prose.text[:LONGEST_TEXT],
            day=day,
            days=min(max(days, 1), LONGEST_EVENT),
            repeats=repeats,
            hidden=hidden or prose.has_secret,
        )
        self.events.append(event)

    def distinct(self, names: Iterable[str], unnamed: str) -> list[str]:
        """Tenday finds things by name, so a second “Feast” becomes “Feast 2”."""
        taken: dict[str, str] = {}
        numbers: Counter[str] = Counter()
        for given in names:
            name = stem = one_line(given) or unnamed
            while plain(name) in taken:
                numbers[plain(stem)] += 1
                name = f"{stem[:190]} {numbers[plain(stem)] + 1}"
            if name != stem:
                self.lose("Renamed, as no two may share a name", name)
            taken[plain(name)] = name
        return list(taken.values())

    def with_calendar(self, calendar: Calendar) -> Imported:
        losses = [_sentence(what, names) for what, names in self.losses.items()]
        return Imported(calendar=calendar, source=self.source, events=self.events, losses=losses)


def _sentence(what: str, names: list[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} more"]
    return f"{what}: {either(names, 'and')}." if names else what


def nth(things: Sequence[T], place: int) -> T:
    """The month or the day at a place counted from 0."""
    if not 0 <= place < len(things):
        raise Refusal("There is no such day.")
    return things[place]


def recent_years(calendar: Calendar) -> Iterator[int]:
    """The file's current year, and those before it: a leap day is not in every year."""
    return (calendar.years_after(calendar.start.year, -ago) for ago in range(YEARS_TO_LOOK_BACK))


def with_week(
    calendar: Calendar, names: list[str], *, year: int, weekday: int, restarts: bool
) -> Calendar:
    """Add a week in which `year` opens on `weekday`, counted from 0."""
    if not names:
        return calendar
    passed = DayCount(period for period in calendar.periods if period.in_week).before(year)
    offset = 0 if restarts else (weekday - passed) % len(names)
    return calendar.but(week={"days": names, "offset": offset, "restarts": restarts})


def coloured(calendar: Calendar, seasons: Iterable[tuple[float, str]]) -> Calendar:
    """Give each month the colour of the season at its middle.

    Each season is a pair: the days of the year before it begins, and its name.
    """
    known = sorted(
        (start, ACCENTS[plain(name)]) for start, name in seasons if plain(name) in ACCENTS
    )
    if not known:
        return calendar
    periods: list[Period] = []
    passed = 0
    for period in calendar.periods:
        begun = [accent for start, accent in known if start <= passed + period.days / 2]
        accent = begun[-1] if begun else known[-1][1]
        periods.append(
            period.model_copy(update={"accent": accent} if period.kind == "month" else {})
        )
        passed += period.days
    return calendar.but(periods=periods)
