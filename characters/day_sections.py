"""What characters did on a day, for that day's page in the calendar."""

from django.db.models import F

from calendar_app.day_sections import MAX_ROWS, DaySection
from campaign.models import Member
from characters import access
from characters.models import Entry, Milestone


def levels(member: Member, day: int) -> DaySection:
    reached = Milestone.objects.filter(character__in=access.readable_characters(member), day=day)
    named = reached.annotate(who=F("character__name")).order_by("-pk")
    return DaySection(
        "Training", "characters/day_sections/levels.html", list(named[: MAX_ROWS + 1])
    )


def ledger(member: Member, day: int) -> DaySection:
    money = member.campaign.system.rulebook.money
    entries = (
        Entry.objects.filter(character__in=access.readable_characters(member), action__day=day)
        .annotate(who=F("character__name"), undoing=F("undone_by"))
        .defer("changes")
        .order_by("-pk")
    )
    lines = [(entry, money(entry.money)) for entry in entries[: MAX_ROWS + 1]]
    return DaySection("On the sheets", "characters/day_sections/ledger.html", lines)
