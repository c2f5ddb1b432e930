"""The days on which an event begins. Nothing here makes a query."""

from collections.abc import Iterator

from calendar_app.arithmetic import Calendar, Span, WorldDate
from calendar_app.durations import USUAL_WEEK
from calendar_app.models import Event, Repeats


def beginnings(calendar: Calendar, event: Event, first: int, last: int) -> Iterator[int]:
    """Each day from `first` to `last` on which the event begins, in order."""
    if event.until is not None:
        last = min(last, event.until)
    if event.repeats == Repeats.NEVER:
        last = min(last, event.day)
    window = range(max(first, event.day), min(last + 1, calendar.all_days.stop))
    if not window or event.day not in calendar.all_days:
        return
    if step := _step(calendar, event):
        yield from window[(event.day - window.start) % step :: step]
        return
    origin = calendar.date(event.day)
    for span in _spans(calendar, window):
        yield from (day for day in _days_in(span, origin, event.repeats) if day in window)


def wording(calendar: Calendar, event: Event) -> str:
    """How an event repeats, in its calendar's words; empty if it does not."""
    origin = calendar.date(event.day)
    match event.repeats:
        case Repeats.NEVER:
            return ""
        case Repeats.WEEKLY if origin.weekday:
            return f"Every {origin.weekday}"
        case Repeats.MONTHLY:
            kind = origin.span.period.kind
            return f"Every {calendar.festival_word if kind == 'festival' else kind}"
    return Repeats(event.repeats).label


def _step(calendar: Calendar, event: Event) -> int | None:
    """The days between repeats, where that is always the same."""
    match event.repeats:
        case Repeats.NEVER:
            return 1
        case Repeats.TEN_DAILY:
            return 10
        case Repeats.WEEKLY if not calendar.date(event.day).weekday:
            return len(calendar.week.days) if calendar.week else USUAL_WEEK
    return None


def _spans(calendar: Calendar, window: range) -> Iterator[Span]:
    day = window.start
    while day < window.stop:
        spans = calendar.spans(calendar.date(day).year)
        yield from spans
        day = spans[-1].days.stop


def _days_in(span: Span, origin: WorldDate, repeats: str) -> range:
    if repeats == Repeats.WEEKLY:
        return _same_weekdays(span, origin)
    if repeats == Repeats.YEARLY:
        recurs = span.period.name == origin.period
    else:
        recurs = (span.period.kind == "festival") == (origin.span.period.kind == "festival")
    # The 31st of a shorter month is its last day.
    return span.days[: origin.day_of_period][-1:] if recurs else range(0)


def _same_weekdays(span: Span, origin: WorldDate) -> range:
    week, opening = origin.calendar.week, origin.calendar.date(span.days.start).weekday
    if not (week and opening and origin.weekday):
        return range(0)
    wait = week.days.index(origin.weekday) - week.days.index(opening)
    return span.days[wait % len(week.days) :: len(week.days)]
