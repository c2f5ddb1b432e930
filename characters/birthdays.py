"""Birthdays are stored as text, such as "February 29", which another calendar may not have."""

from collections.abc import Iterator

from django.db.models import QuerySet

from calendar_app.arithmetic import Calendar, WorldDate
from calendar_app.clock import calendar_of
from calendar_app.parsing import UnreadableDate, parse_day
from campaign.models import Action, Campaign, Member
from characters import access, ledger
from characters.models import Character
from rules.errors import Refusal

LONGEST_LEAP_GAP = 8


def read(typed: str, today: WorldDate) -> str:
    """Normalise a typed day of the year: "Feb 29" becomes "February 29"."""
    calendar, reasons = today.calendar, []
    # A leap day is not in every year.
    for years_ago in range(LONGEST_LEAP_GAP):
        try:
            then = calendar.day_number(calendar.years_after(today.year, -years_ago), 1)
            return calendar.date(parse_day(calendar, typed, then)).without_year
        except Refusal as refusal:
            reasons.append(refusal)
    if isinstance(reasons[0], UnreadableDate):
        raise Refusal(f"Write a day of the year, like “{today.without_year}”.")
    raise Refusal(reasons[0].message)


def warnings(member: Member, new: Calendar) -> Iterator[str]:
    characters = access.readable_characters(member).order_by("name")
    for character, was, becomes in _lost(member.campaign, characters, new):
        if becomes:
            yield f"{character}’s birthday, {was}, becomes {becomes}, which is as far from today."
        else:
            yield f"{character}’s birthday, {was}, is in neither calendar. Correct it on the sheet."


def carry_over(act: Action, new: Calendar) -> None:
    """Rewrite the birthdays that `new` lacks. Call it while the campaign has its old calendar."""
    everyone = Character.everyone.filter(campaign=act.campaign).prefetch_related("campaign")
    updates = [
        ledger.Update(
            character, character.state.put("details", "birthday", becomes), "New calendar"
        )
        for character, _, becomes in _lost(act.campaign, everyone, new)
        if becomes
    ]
    ledger.record_all(act, updates)


def _lost(
    campaign: Campaign, characters: QuerySet[Character], new: Calendar
) -> Iterator[tuple[Character, str, str]]:
    """Each birthday that `new` lacks: the character, the old text and the new.

    The new text is what `new` calls the day of the next birthday, or empty if there is none.
    """
    old, today = calendar_of(campaign), campaign.day
    last = min(today + 2 * len(old.days_of(old.date(today).year)), new.all_days[-1])
    coming: dict[str, int] = {}
    for date in old.dates(range(today, last + 1)):
        for name in date.anniversaries:
            coming.setdefault(name.casefold(), date.day)
    kept = {name.casefold() for name in new.anniversaries}
    for character in characters.filter(data__details__has_key="birthday"):
        was = character.data["details"]["birthday"]
        if was and was.casefold() not in kept:
            day = coming.get(was.casefold())
            yield character, was, "" if day is None else new.date(day).without_year
