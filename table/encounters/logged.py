"""The rolls of every fight, for the campaign's log. They are as secret there as in the account."""

from dataclasses import dataclass
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, OuterRef, Q, QuerySet
from django.db.models.fields.json import KT

from campaign.models import Member
from characters import access
from rules.encounter.account import Told
from table.encounters.models import Line, Participant


def fighters(**which: Any) -> QuerySet[Any]:
    """The ids under which some characters have fought, in any encounter."""
    return Participant.objects.filter(**which).values("combatant")


def open_to(member: Member) -> QuerySet[Any]:
    return fighters(character__in=access.readable_characters(member).values("pk"))


def visible_lines(member: Member) -> QuerySet[Any]:
    """Those with a verdict, each with its `roller` and `target`. A casting is a `Roll` already."""
    lines = (
        Line.objects.filter(step__encounter__campaign=member.campaign, data__has_key="verdict")
        .filter(step__encounter__deleted_at=None)
        .alias(roller=KT("data__about__0"), target=KT("data__about__1"))
        .annotate(
            action_id=F("step__action"),
            readable=ArraySubquery(open_to(member).filter(encounter=OuterRef("step__encounter"))),
        )
        .select_related("step__action")
        .defer("step__before")
    )
    if member.is_dm:
        return lines
    return lines.filter(~Q(data__has_key="private") | Q(roller__in=open_to(member)), secret=False)


@dataclass(frozen=True, slots=True)
class FightCard:
    line: Line
    told: Told


def card(member: Member, line: Any) -> FightCard:
    """For one of the member's `visible_lines`."""
    told = line.told.as_read_by(line.told.about if member.is_dm else line.readable)
    assert told
    return FightCard(line, told)
