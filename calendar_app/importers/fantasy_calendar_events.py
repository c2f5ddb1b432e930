"""Fantasy-Calendar's events, which fall on whichever days meet their conditions."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from calendar_app.arithmetic import Calendar
from calendar_app.importers import fantasy_calendar_format as fc
from calendar_app.importers.fantasy_calendar_year import Layout
from calendar_app.importers.foreign import CATEGORIES, Findings, recent_years
from calendar_app.importers.imported import Repeat
from calendar_app.importers.prose import read_html
from rules.errors import Refusal
from rules.names import plain

TOO_INTRICATE = "Events left out, as they follow moons, seasons, other events or a like rule"


def add_events(export: fc.Export, calendar: Calendar, layout: Layout, findings: Findings) -> None:
    findings.expect(export.events)
    if export.categories:
        findings.lose(CATEGORIES)
    # An event names its category by a slug or by an id. A name without Latin letters has an
    # empty slug, which is not the same as having no category.
    hidden_categories = {
        _category_key(key)
        for category in export.categories
        if category.category_settings.hide
        for key in (category.name or category.id, category.id)
    }
    settings = export.static_data.settings
    for data in export.events:
        with findings.skipping_faults(str(data.get("name") or "Untitled")):
            event = fc.Event.model_validate(data)
            if not (when := _when(event.data, calendar, layout)):
                findings.lose(TOO_INTRICATE, event.name)
                continue
            day, repeats = when
            still_to_come = day > calendar.default_day and repeats == "never"
            findings.add_event(
                event.name,
                read_html(event.description),
                day=day,
                days=event.data.duration if event.data.has_duration else 1,
                repeats=repeats,
                hidden=event.settings.hide
                or event.settings.hide_full
                or settings.hide_events
                or (settings.only_reveal_today and still_to_come)
                or _category_key(data.get("event_category_id")) in hidden_categories,
            )


def _category_key(written: object) -> str | None:
    return None if written is None else plain(str(written)) or str(written)


def _when(data: fc.EventData, calendar: Calendar, layout: Layout) -> tuple[int, Repeat] | None:
    """An event's first day and repeat, or None if unsupported. A repeat begins in a recent year."""
    if data.date:
        return layout.day(calendar, *data.date), "never"
    if data.limited_repeat:
        return None
    match sorted(_equality_tests(data.conditions), key=lambda test: test[0]):
        case [("Date", [int(year), int(month), int(day), *_])] | [
            ("Day", [int(day)]),
            ("Month", [int(month)]),
            ("Year", [int(year)]),
        ]:
            return layout.day(calendar, year, month, day), "never"
        case [("Day", [int(day)]), ("Month", [int(month)])]:
            return _latest(calendar, layout, [month], day), "yearly"
        case [("Day", [int(day)])]:
            months = [
                timespan
                for timespan, periods in enumerate(layout.numbered)
                if any(period["kind"] == "month" for period in periods)
            ]
            return _latest(calendar, layout, months, day), "monthly"
        case [("Weekday", [str(weekday)])]:
            for day in calendar.days_of(calendar.start.year):
                if calendar.date(day).weekday == weekday:
                    return day, "weekly"
    return None


def _equality_tests(conditions: list[Any]) -> Iterator[tuple[str, list[int | str]]]:
    """The “is exactly” tests of conditions joined by “and”. Anything else yields `("", [])`."""
    for condition in conditions:
        match condition:
            case ["&&"]:
                pass
            case ["", list(group)]:
                yield from _equality_tests(group)
            case [str(family), "0" | 0, list(values)]:
                yield family, [_number(str(value)) for value in values]
            case _:
                yield "", []


def _number(value: str) -> int | str:
    try:
        return int(value)
    except ValueError:
        return value


def _latest(calendar: Calendar, layout: Layout, timespans: list[int], day: int) -> int:
    for year in recent_years(calendar):
        for timespan in timespans:
            with suppress(Refusal):
                return layout.day(calendar, year, timespan, day)
    raise Refusal("There is no such day.")
