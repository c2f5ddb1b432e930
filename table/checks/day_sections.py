"""The rolls of a day, for that day's page in the calendar."""

from calendar_app.day_sections import MAX_ROWS, DaySection
from campaign.models import Member
from characters import access
from table.checks.cards import card


def rolls(member: Member, day: int) -> DaySection:
    made = access.visible_rolls(member).filter(action__day=day)[: MAX_ROWS + 1]
    return DaySection("Rolls", "rolls/of_day.html", [card(member, r) for r in made])
