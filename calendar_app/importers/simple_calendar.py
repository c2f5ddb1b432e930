"""Reading the exports and presets of Simple Calendar, a module for Foundry VTT."""

from calendar import isleap
from contextlib import suppress
from itertools import count
from typing import Any

from calendar_app.arithmetic import Calendar, WorldDate
from calendar_app.importers import foreign
from calendar_app.importers import simple_calendar_format as sc
from calendar_app.importers.foreign import Findings
from calendar_app.importers.imported import Imported, Repeat
from calendar_app.importers.prose import one_line, read_html
from calendar_app.schema import PHASES
from rules.errors import Refusal

SOURCE = "Simple Calendar"
REPEATS: tuple[Repeat, ...] = ("never", "weekly", "monthly", "yearly")


def read_export(data: dict[str, Any]) -> Imported:
    export, findings = sc.Export.model_validate(data), Findings(SOURCE)
    first, *others = export.calendars
    if others:
        findings.lose("Only the file's first calendar is read. Left out", *(o.name for o in others))
    return _read(first, export.notes.get(first.id, []), findings, public=False)


def read_preset(data: dict[str, Any]) -> Imported:
    """A preset's notes are holidays and have no permissions, so they are public."""
    preset = sc.Preset.model_validate(data)
    return _read(preset.calendar, preset.notes, Findings(SOURCE), public=True)


def read_old_export(data: dict[str, Any]) -> Imported:
    old = sc.OldExport.model_validate(data)
    places = {month.numeric_representation: place for place, month in enumerate(old.months)}

    def from_zero(month: int, day: int) -> tuple[int, int]:
        return places.get(month, month - 1), day - 1

    for date in filter(None, [old.current_date, *(moon.first_new_moon for moon in old.moons)]):
        date.month, date.day = from_zero(date.month, date.day)
    for season in old.seasons:
        season.starting_month, season.starting_day = from_zero(
            season.starting_month, season.starting_day
        )
    return _read(old, old.notes, Findings(SOURCE), public=False)


def _read(
    settings: sc.Settings, notes: list[dict[str, Any]], findings: Findings, *, public: bool
) -> Imported:
    year = settings.year
    era = one_line(f"{year.prefix} {year.postfix}")
    calendar = Calendar(
        name=one_line(settings.name) or "Imported",
        periods=_periods(settings, findings),
        eras=[{"name": era, "begins": 1}] if era else [],
        name_cycles=_name_cycles(year, findings),
    )
    calendar = _with_week(calendar, settings, findings)
    calendar = _with_seasons(calendar, settings.seasons, findings)
    today = settings.current_date or sc.Date(year=year.numeric_representation)
    try:
        calendar = calendar.starting_on(_day(calendar, today))
    except Refusal:
        findings.lose(foreign.NO_TODAY)
    calendar = calendar.but(moons=_moons(calendar, settings, findings))
    if settings.time:
        findings.lose(foreign.CLOCK)
    findings.expect(notes)
    for note in notes:
        with findings.skipping_faults(str(note.get("name") or note.get("title") or "Untitled")):
            _add_note(calendar, sc.Note.model_validate(note), findings, public=public)
    return findings.with_calendar(calendar)


def _periods(settings: sc.Settings, findings: Findings) -> list[dict[str, Any]]:
    leap = settings.leap_year
    rule: dict[str, Any] = {}
    if leap.rule == "gregorian":
        rule = {"every": [4, 100, 400]}
    elif leap.rule == "custom" and leap.custom_mod:
        rule = {"every": [leap.custom_mod], "offset": leap.starting_year}
    periods = []
    names = findings.distinct((month.name for month in settings.months), "Month")
    for name, month in zip(names, settings.months, strict=True):
        leap_days = month.number_of_leap_year_days
        gain = 0 if leap_days is None else leap_days - month.number_of_days
        if month.numeric_representation_offset:
            findings.lose("Months whose days now count from 1", name)
        periods.append(
            {
                "name": name,
                "kind": "festival" if month.intercalary else "month",
                "days": month.number_of_days,
                "leaps": [rule | {"days": gain}] if rule and gain else [],
                "in_week": month.intercalary_include or not month.intercalary,
                "summary": findings.description(month.description, name),
            }
        )
    return periods


def _name_cycles(year: sc.Year, findings: Findings) -> list[dict[str, Any]]:
    if not year.year_names:
        return []
    if year.year_naming_rule != "repeat":
        findings.lose("The names of the years are left out, as they do not come round in a cycle.")
        return []
    return [{"name": "Year names", "names": year.year_names, "begins": year.year_names_start}]


def _with_week(calendar: Calendar, settings: sc.Settings, findings: Findings) -> Calendar:
    openings = {month.starting_weekday for month in settings.months if not month.intercalary}
    if openings - {None} and openings != {1}:
        findings.lose("The week runs on through months that were set to begin on a fixed weekday.")
    return foreign.with_week(
        calendar,
        findings.distinct((weekday.name for weekday in settings.weekdays), "Day"),
        year=settings.year.year_zero,
        weekday=settings.year.first_weekday,
        restarts=openings == {1},
    )


def _moons(calendar: Calendar, settings: sc.Settings, findings: Findings) -> list[dict[str, Any]]:
    kept, moons = [], settings.moons
    for name, moon in zip(
        findings.distinct((moon.name for moon in moons), "Moon"), moons, strict=True
    ):
        if moon.first_new_moon.year_reset != "none":
            findings.lose("Moons that no longer start their cycle afresh every few years", name)
        if moon.phases and len(moon.phases) != len(PHASES):
            findings.lose(foreign.OWN_PHASES, name)
        new = moon.first_new_moon
        year = _last_reset(new, settings.leap_year, calendar.start.year)
        try:
            # The moon is new throughout that day, so the instant is at its noon.
            new_on = _opening(calendar, year, new.month) + new.day + 0.5 - moon.cycle_day_adjust
        except Refusal:
            findings.lose("Moons left out, as their first new moon is not in the calendar", name)
        else:
            kept.append({"name": name, "cycle": moon.cycle_length, "new_on": new_on})
    return kept


def _last_reset(new: sc.NewMoon, leap: sc.LeapYear, this_year: int) -> int:
    """The year from which a moon's phases are counted at present."""
    if new.year_reset == "x-years" and new.year_x:
        return this_year - this_year % new.year_x
    if new.year_reset == "leap-year" and leap.rule == "gregorian":
        return next(year for year in count(this_year, -1) if isleap(year))
    if new.year_reset == "leap-year" and leap.rule == "custom" and leap.custom_mod:
        return this_year - (this_year - leap.starting_year) % leap.custom_mod
    return new.year


def _with_seasons(calendar: Calendar, seasons: list[sc.Season], findings: Findings) -> Calendar:
    starts = []
    for season in seasons:
        findings.lose(foreign.SEASONS)
        with suppress(Refusal):
            start = _opening(calendar, 1, season.starting_month) + season.starting_day
            starts.append((start, season.icon if season.icon in foreign.ACCENTS else season.name))
    return foreign.coloured(calendar, starts)


def _add_note(calendar: Calendar, note: sc.Note, findings: Findings, *, public: bool) -> None:
    first = _day(calendar, note.data.start_date)
    last = _day(calendar, note.data.end_date) if note.data.end_date else first
    if note.ownership:
        public = note.ownership.get("default", 0) >= sc.OBSERVER
    # The author is always among a note's readers.
    if not public and sum(level >= sc.OBSERVER for level in note.ownership.values()) > 1:
        findings.lose("Events now for DMs only, as only some players could read them", note.name)
    if note.data.categories:
        findings.lose(foreign.CATEGORIES)
    if note.data.remind_users or note.data.macro != "none":
        findings.lose("Events that lose their reminders or macros", note.name)
    repeats = REPEATS[note.data.repeats]
    findings.add_event(
        note.name,
        read_html("<p>".join([note.content, *(page.content for page in note.pages)])),
        day=_first_repeat(calendar.date(first), repeats),
        days=last - first + 1,
        repeats=repeats,
        hidden=not public or any(page.is_withheld for page in note.pages),
    )


def _first_repeat(written: WorldDate, repeats: Repeat) -> int:
    """The first day for a repeating note.

    Simple Calendar also repeats a note before its date, so a future one starts at a recent repeat.
    """
    calendar, period = written.calendar, written.span.period
    today = calendar.default_day
    if repeats == "never" or written.day <= today:
        return written.day
    if repeats == "weekly":
        lately = (today - ago for ago in range(len(calendar.days_of(calendar.start.year))))
        alike = (day for day in lately if calendar.date(day).weekday == written.weekday)
    else:
        alike = (
            span.days[written.day_of_period - 1]
            for year in foreign.recent_years(calendar)
            for span in calendar.spans(year)
            if len(span.days) >= written.day_of_period
            and (span.period == period if repeats == "yearly" else span.period.kind == period.kind)
        )
    return next(alike, written.day)


def _day(calendar: Calendar, date: sc.Date) -> int:
    month = foreign.nth(calendar.periods, date.month)
    return foreign.nth(calendar.days_in(month.name, date.year), date.day)


def _opening(calendar: Calendar, year: int, month: int) -> int:
    """Where a month begins, or would in a year that lacks it."""
    earlier = calendar.periods[: foreign.nth(range(len(calendar.periods)), month)]
    return calendar.days_of(year).start + sum(period.length(year) for period in earlier)
