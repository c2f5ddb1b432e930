"""Reading the exports of Fantasy-Calendar."""

from itertools import accumulate, zip_longest
from typing import Any

from calendar_app.arithmetic import Calendar
from calendar_app.importers import fantasy_calendar_format as fc
from calendar_app.importers import foreign
from calendar_app.importers.fantasy_calendar_events import add_events
from calendar_app.importers.fantasy_calendar_year import Layout, lay_out
from calendar_app.importers.foreign import Findings
from calendar_app.importers.imported import Imported
from calendar_app.importers.prose import one_line
from rules.errors import Refusal

HIDDEN = "Left out, as they are hidden and players see all of a calendar"


def read_export(data: dict[str, Any]) -> Imported:
    export, findings = fc.Export.model_validate(data), Findings("Fantasy-Calendar")
    static, year = export.static_data, export.static_data.year_data
    first_year = 0 if static.settings.year_zero_exists else 1
    layout = lay_out(year, findings)
    calendar = Calendar(
        name=one_line(export.name) or "Imported",
        periods=layout.periods,
        year_zero=static.settings.year_zero_exists,
        name_cycles=_name_cycles(static.cycles.data, first_year, findings),
    )
    day_one = calendar.days_of(first_year).start
    calendar = calendar.but(
        moons=_moons(static, day_one, findings), eras=_eras(calendar, static, findings)
    )
    calendar = foreign.with_week(
        calendar,
        findings.distinct(year.global_week, "Day"),
        year=first_year,
        weekday=year.first_day - 1,
        restarts=not year.overflow,
    )
    calendar = _with_seasons(calendar, static.seasons, layout, findings)
    calendar = _with_today(calendar, export.dynamic_data, layout, day_one, findings)
    if static.clock.enabled:
        findings.lose(foreign.CLOCK)
    add_events(export, calendar, layout, findings)
    return findings.with_calendar(calendar)


def _with_today(
    calendar: Calendar, now: fc.Date, layout: Layout, day_one: int, findings: Findings
) -> Calendar:
    """Start on the file's current date. Its day count, `epoch`, cross-checks the year lengths."""
    try:
        today = layout.day(calendar, now.year, now.timespan, now.day)
    except Refusal:
        findings.lose(foreign.NO_TODAY)
        return calendar
    if now.epoch not in (None, today - day_one):
        findings.lose(
            f"The file counts {now.epoch:,} days up to its current date, and Tenday "
            f"{today - day_one:,}. Check the weekday and the moons."
        )
    return calendar.starting_on(today)


def _moons(static: fc.StaticData, day_one: int, findings: Findings) -> list[dict[str, Any]]:
    kept = []
    names = findings.distinct((moon.name for moon in static.moons), "Moon")
    for name, moon in zip(names, static.moons, strict=True):
        if moon.hidden or static.settings.hide_moons:
            findings.lose(HIDDEN, name)
        elif moon.custom_phase:
            findings.lose("Moons left out, as their phases follow a list and not a cycle", name)
        else:
            kept.append({"name": name, "cycle": moon.cycle, "new_on": day_one + moon.shift})
    return kept


def _eras(calendar: Calendar, static: fc.StaticData, findings: Findings) -> list[dict[str, Any]]:
    dated = []
    for era in static.eras:
        if era.settings.ends_year:
            findings.lose("Eras that no longer cut short the year in which they begin", era.name)
        if static.settings.hide_eras:
            findings.lose(HIDDEN, era.name)
        elif era.settings.starting_era:
            findings.lose("Eras left out, as they have no first year to count from", era.name)
        else:
            dated.append(era)
    dated.sort(key=lambda era: era.date.year)
    eras = []
    names = findings.distinct((era.name for era in dated), "Era")
    for name, (era, following) in zip(names, zip_longest(dated, dated[1:]), strict=True):
        begins = era.date.year
        if (era.date.timespan, era.date.day) != (0, 1):
            findings.lose("Eras that now begin on the first day of their year", name)
        if not era.settings.restart and begins not in (0, 1):
            findings.lose("Eras that now count their own years from 1", name)
        ends = following and max(begins, calendar.years_after(following.date.year, -1))
        eras.append(
            {
                "name": name,
                "begins": begins,
                "ends": ends,
                "counts_from": 0 if begins == 0 else 1,
                "summary": findings.description(era.description, name),
            }
        )
    return eras


def _name_cycles(
    cycles: list[fc.Cycle], first_year: int, findings: Findings
) -> list[dict[str, Any]]:
    kept = []
    for number, cycle in enumerate((cycle for cycle in cycles if cycle.names), 1):
        if cycle.type != "year":
            findings.lose("Cycles left out, as they do not name years. They begin", cycle.names[0])
            continue
        turn = cycle.length * len(cycle.names)
        begins = first_year - cycle.offset // cycle.length * cycle.length
        kept.append(
            {
                "name": f"Cycle {number}",
                "names": cycle.names,
                "begins": begins % turn or turn,
                "years_each": cycle.length,
            }
        )
    return kept


def _with_seasons(
    calendar: Calendar, seasons: fc.Seasons, layout: Layout, findings: Findings
) -> Calendar:
    if not seasons.data:
        return calendar
    findings.lose(foreign.SEASONS)
    starts: list[float]
    if seasons.periodic:
        lengths = (season.transition_length + season.duration for season in seasons.data[:-1])
        year = len(calendar.days_of(1))
        starts = [start % year for start in accumulate(lengths, initial=seasons.offset or 0)]
    else:
        try:
            starts = [layout.day(calendar, 1, each.timespan, each.day) for each in seasons.data]
        except Refusal:
            return calendar
    return foreign.coloured(calendar, zip(starts, (s.name for s in seasons.data), strict=True))
