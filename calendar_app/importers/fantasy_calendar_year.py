"""Fantasy-Calendar's timespans and leap days, as periods."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from calendar_app.arithmetic import Calendar
from calendar_app.importers import fantasy_calendar_format as fc
from calendar_app.importers.foreign import Findings, nth
from rules.errors import Refusal

INTERVAL = re.compile(r"([!+]*)([1-9]\d{0,5})")
SIMPLIFIED = "Leap rules that are simplified, so that some years differ in length"


@dataclass(frozen=True, slots=True)
class Layout:
    periods: list[dict[str, Any]]
    numbered: list[list[dict[str, Any]]]
    """For each timespan, the periods through which its days are numbered."""

    def day(self, calendar: Calendar, year: int, timespan: int, day: int) -> int:
        periods = nth(self.numbered, timespan)
        days = [each for period in periods for each in calendar.days_in(period["name"], year)]
        return nth(days, day - 1)


def lay_out(year: fc.YearData, findings: Findings) -> Layout:
    """A leap day outside the week becomes a festival beside its month."""
    layout = Layout([], [])
    for index, timespan in enumerate(year.timespans):
        month = _period(timespan.name, festival=timespan.type == "intercalary")
        _grow(month, timespan.length, {"every": [timespan.interval], "offset": timespan.offset})
        if timespan.week and timespan.week != year.global_week:
            findings.lose("Months that lose a week of their own", timespan.name)
        parts = [(1, month, True)]
        for leap in (leap for leap in year.leap_days if leap.timespan == index):
            if leap.adds_week_day:
                findings.lose("Leap days that no longer add a day to the week", leap.name)
            period = _period(leap.name, festival=True) if leap.intercalary else month
            _grow(period, -1 if leap.removes_day else 1, _rule(leap, timespan, findings))
            if leap.intercalary:
                parts.append((leap.day + 1 if leap.day else 0, period, not leap.not_numbered))
                if 0 < leap.day < timespan.length:
                    findings.lose("Days that move from within a month to its end", leap.name)
        parts.sort(key=lambda part: part[0])
        layout.periods.extend(period for _, period, _ in parts)
        layout.numbered.append([period for _, period, numbered in parts if numbered])
    names = findings.distinct((period["name"] for period in layout.periods), "Unnamed")
    for period, name in zip(layout.periods, names, strict=True):
        period["name"] = name
    return layout


def _period(name: str, *, festival: bool) -> dict[str, Any]:
    kind = "festival" if festival else "month"
    return {"name": name, "kind": kind, "days": 0, "leaps": [], "in_week": not festival}


def _grow(period: dict[str, Any], days: int, rule: dict[str, Any]) -> None:
    if rule["every"] == [1]:
        period["days"] += days
    else:
        period["leaps"].append(rule | {"days": days})


def _rule(leap: fc.LeapDay, timespan: fc.Timespan, findings: Findings) -> dict[str, Any]:
    """In “400,!100,4”, a “!” marks an exception, and a “+” would ignore the offset."""
    terms = []
    for term in leap.interval.replace(" ", "").split(","):
        if not (found := INTERVAL.fullmatch(term)):
            raise Refusal(f"The leap day “{leap.name[:60]}” has the interval “{leap.interval}”.")
        terms.append((int(found[2]), found[1]))
    terms.sort()
    every = [years for years, _ in terms]
    if timespan.interval > 1:
        if every != [1]:
            findings.lose(SIMPLIFIED, leap.name)
        return {"every": [timespan.interval * every[0]], "offset": timespan.offset}
    alternate = all(("!" in marks) == place % 2 for place, (_, marks) in enumerate(terms))
    nest = not any(rarer % commoner for commoner, rarer in pairwise(every))
    offsets = {0 if "+" in marks else leap.offset for _, marks in terms}
    if alternate and nest and len(offsets) == 1:
        return {"every": every, "offset": offsets.pop()}
    findings.lose(SIMPLIFIED, leap.name)
    return {"every": every[:1], "offset": leap.offset}
