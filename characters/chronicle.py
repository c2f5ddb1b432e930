"""What characters did on a day, for that day's page in the calendar."""

from django.db.models import F

from calendar_app.chronicle import LONGEST_PASSAGE, Passage, chronicler
from campaign.models import Member
from characters import access
from characters.models import Entry, Milestone
from table.checks.cards import card

ENOUGH = slice(LONGEST_PASSAGE + 1)


@chronicler
def rolls(member: Member, day: int) -> Passage:
    made = access.visible_rolls(member).filter(action__day=day)[ENOUGH]
    return Passage("Rolls", "characters/chronicle/rolls.html", [card(member, r) for r in made])


@chronicler
def levels(member: Member, day: int) -> Passage:
    reached = Milestone.objects.filter(character__in=access.readable_characters(member), day=day)
    named = reached.annotate(who=F("character__name")).order_by("-pk")
    return Passage("Training", "characters/chronicle/levels.html", list(named[ENOUGH]))


@chronicler
def ledger(member: Member, day: int) -> Passage:
    money = member.campaign.system.rulebook.money
    entries = (
        Entry.objects.filter(character__in=access.readable_characters(member), action__day=day)
        .annotate(who=F("character__name"), undoing=F("undone_by"))
        .defer("changes")
        .order_by("-pk")
    )
    lines = [(entry, money(entry.money)) for entry in entries[ENOUGH]]
    return Passage("On the sheets", "characters/chronicle/ledger.html", lines)
