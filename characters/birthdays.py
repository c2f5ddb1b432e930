"""A birthday is kept in a calendar's words, so another calendar may not have it."""

from collections.abc import Iterator

from calendar_app.arithmetic import Calendar
from calendar_app.editor.change import warns
from campaign.models import Member
from characters import access


@warns
def lost_birthdays(member: Member, calendar: Calendar) -> Iterator[str]:
    days = calendar.anniversaries
    characters = access.readable_characters(member).order_by("name")
    for name, birthday in characters.values_list("name", "data__details__birthday"):
        if birthday and birthday not in days:
            yield (
                f"{name}’s birthday, {birthday}, is not in this calendar. "
                "It will not come round until you correct it on the sheet."
            )
