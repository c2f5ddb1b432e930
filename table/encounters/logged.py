"""Rolls made in fights, for the campaign's log. They are as secret as in the fight's account."""

from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT

from campaign.audience import Secrecy, Users, user
from campaign.models import Member
from characters import access
from rules.encounter.account import AccountEntry
from table.encounters.models import Line, Participant


def fighters(**which: Any) -> QuerySet[Any]:
    """The combatant ids of the participants that match a filter, in any encounter."""
    return Participant.objects.filter(**which).values("combatant")


def open_to(member: Member) -> QuerySet[Any]:
    return fighters(character__in=access.readable_characters(member).values("pk"))


def fight_rolls() -> QuerySet[Any]:
    """The lines that record a roll, with `roller` and `target`. Castings are stored as `Roll`s."""
    lines = Line.objects.filter(data__has_key="verdict")
    lines = lines.alias(roller=KT("data__about__0"), target=KT("data__about__1"))
    return lines.alias(roller_sheet=Subquery(_roller().values("character")))


def _roller() -> QuerySet[Participant]:
    """A subquery for a line's roller. It is empty for a quick foe, who has no sheet."""
    cast = Participant.objects.filter(encounter=OuterRef("step__encounter"))
    return cast.filter(combatant=OuterRef("roller"))


def _secrecy() -> Secrecy:
    """A private line is visible to those who can read its roller's sheet."""
    sheets = access.sheet_secrecy("character__")
    roller = _roller().filter(sheets.present)
    assert sheets.chosen
    players = Subquery(roller.values_list(sheets.chosen))
    return Secrecy(
        public=Q(~Q(data__has_key="private") | Exists(roller.filter(sheets.public)), secret=False),
        chosen=Users(user(players, when=Q(secret=False))),
        present=Q(step__encounter__deleted_at=None),
    )


FIGHT_ROLLS = _secrecy()


def visible_lines(member: Member) -> QuerySet[Any]:
    """The fight rolls that a member sees.

    `readable` lists the combatants whose sheets they read.
    """
    readable = open_to(member).filter(encounter=OuterRef("step__encounter"))
    lines: QuerySet[Any] = fight_rolls().filter(
        FIGHT_ROLLS.open_to(member), step__encounter__campaign=member.campaign
    )
    lines = lines.annotate(readable=ArraySubquery(readable))
    return lines.select_related("step").defer("step__before")


@dataclass(frozen=True, slots=True)
class FightCard:
    line: Line
    told: AccountEntry


def card(member: Member, line: Any) -> FightCard:
    """For one of the member's `visible_lines`."""
    told = line.told.as_read_by(line.told.about if member.is_dm else line.readable)
    assert told
    return FightCard(line, told)
