"""Small files in the shapes that other programs write."""

import json
from io import BytesIO

from calendar_app.files import read_calendar
from tests.calendar_app.worlds import MONTHS, WEEKDAYS

FESTIVALS_AFTER = {1: ["Midwinter"], 4: ["Sowing"], 7: ["Midsummer", "Moot"], 9: ["Reaping"]}
FESTIVALS_AFTER[11] = ["Lanterns"]


def read(data):
    return read_calendar(BytesIO(json.dumps(data).encode()), "world.json")


def _months():
    """Twelve of 30 days, with five festivals between them and a sixth in leap years."""
    festivals = 0
    for number in range(1, 13):
        yield {
            "name": f"Moon {'ABCDEFGHIJKL'[number - 1]}",
            "numericRepresentation": number,
            "numberOfDays": 30,
            "numberOfLeapYearDays": 30,
            "startingWeekday": None,
        }
        for name in FESTIVALS_AFTER.get(number, []):
            festivals += 1
            yield {
                "name": name,
                "numericRepresentation": -festivals,
                "numberOfDays": int(name != "Moot"),
                "numberOfLeapYearDays": 1,
                "intercalary": True,
                "intercalaryInclude": False,
            }


def sc_calendar(**changes):
    return {
        "id": "vale",
        "name": "Vale",
        "currentDate": {"year": 1495, "month": 2, "day": 4},
        "leapYear": {"rule": "custom", "customMod": 4},
        "months": list(_months()),
        "weekdays": [{"name": name} for name in ("Axe", "Bow", "Cup", "Drum", "Elm", "Fir", "Gem")],
        "year": {"numericRepresentation": 1495, "postfix": " VR", "yearZero": 0, "firstWeekday": 0},
    } | changes


def sc_note(name, month=0, day=0, *, year=1495, last=None, repeats=0, **fields):
    start = {"year": year, "month": month, "day": day}
    data = {"startDate": start, "endDate": start | (last or {}), "repeats": repeats}
    return {"name": name, "flags": {"foundryvtt-simple-calendar": {"noteData": data}}, **fields}


def sc_export(*notes, **changes):
    return {"exportVersion": 2, "calendars": [sc_calendar(**changes)], "notes": {"vale": notes}}


def sc_old_export():
    new = sc_calendar()
    return {
        "currentDate": {"year": 1495, "month": 2, "day": 5},
        "yearSettings": new["year"],
        "monthSettings": new["months"],
        "weekdaySettings": new["weekdays"],
        "leapYearSettings": new["leapYear"],
    }


def fc_export(*events, year_data=None, today=None, categories=(), **static):
    """The Gregorian calendar on February 1, 2022, but for what is changed."""
    usual = {
        "first_day": 1,
        "overflow": True,
        "global_week": WEEKDAYS,
        "timespans": [
            {"name": name, "type": "month", "length": str(days), "interval": 1, "offset": 0}
            for name, days in MONTHS.items()
        ],
        "leap_days": [{"name": "Leap Day", "timespan": 1, "interval": "400,!100,4", "offset": 0}],
    }
    return {
        "name": "Earth",
        "static_data": {"year_data": usual | (year_data or {}), **static},
        "dynamic_data": today or {"year": 2022, "timespan": 1, "day": 1, "epoch": 738186},
        "events": events,
        "categories": categories,
    }


def fc_event(name, *conditions, category=None, settings=None, **data):
    joined = [part for condition in conditions for part in (["&&"], condition)][1:]
    return {
        "name": name,
        "event_category_id": category,
        "settings": settings,
        "data": {"conditions": joined, "date": [], **data},
    }


def exactly(family, *values):
    return [family, "0", [str(value) for value in values]]
