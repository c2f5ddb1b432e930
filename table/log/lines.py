"""Rolls, throws of the dice box, messages and the rolls of fights, as one stream."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, cast

from django.db.models import QuerySet, Subquery
from django.utils.functional import SimpleLazyObject

from campaign.models import Action, Member
from characters import access
from characters.models import Roll
from table.checks import cards
from table.dicebox import access as box
from table.dicebox import cards as box_cards
from table.dicebox.models import Message, Throw
from table.encounters import logged
from table.encounters.models import Line as FightLine
from table.encounters.models import Step

Row = Roll | Throw | Message | FightLine

# Actions hold their campaign's lock, so their ids are the order in which things happened.
when = attrgetter("action_id")


@dataclass(frozen=True, slots=True)
class Sources:
    rolls: QuerySet[Roll]
    throws: QuerySet[Throw]
    messages: QuerySet[Message]
    fights: QuerySet[FightLine]

    @classmethod
    def seen_by(cls, member: Member) -> "Sources":
        return cls(
            access.visible_rolls(member),
            box.visible_throws(member),
            box.visible_messages(member),
            logged.visible_lines(member),
        )

    @property
    def lists(self) -> list[QuerySet[Any]]:
        return [self.rolls, self.throws, self.messages, self.fights]


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    action: Action
    shown: cards.Card | box_cards.ThrowCard | Message | logged.FightCard
    cache_key: str = ""
    """Of a roll, the key under which its line is cached."""


def line_of(member: Member, row: Row) -> Line:
    match row:
        case Roll():
            card = cast(cards.Card, SimpleLazyObject(lambda: cards.card(member, row)))
            return Line("roll", row.action, card, cards.cache_key(member, row))
        case Throw():
            return Line("throw", row.action, box_cards.card(member, row))
        case FightLine():
            return Line("fight", row.step.action, logged.card(member, row))
    return Line("message", row.action, row)


def lines_of(member: Member, rows: Iterable[Row]) -> list[Line]:
    return [line_of(member, row) for row in rows]


def latest(member: Member, count: int) -> list[Line]:
    """Newest first, in at most four queries, for the template `log/lines.html`.

    Most lines are rolls, so their query also asks whether the other lists have anything as new.
    """
    campaign = member.campaign_id
    others = {
        "throw": (box.visible_throws, Throw.objects.filter(campaign=campaign)),
        "message": (box.visible_messages, Message.objects.filter(campaign=campaign)),
        "step": (logged.visible_lines, Step.objects.filter(encounter__campaign=campaign)),
    }
    last = {
        f"last_{kind}": Subquery(rows.order_by("-pk").values("action")[:1])
        for kind, (_, rows) in others.items()
    }
    rows: list[Any] = list(access.visible_rolls(member).annotate(**last)[:count])
    oldest = rows[-1] if len(rows) == count else None
    for kind, (visible, _) in others.items():
        if not oldest or (getattr(oldest, f"last_{kind}") or 0) >= oldest.action_id:
            newer = visible(member).filter(action_id__gte=oldest.action_id if oldest else 0)
            rows += newer.order_by("-pk")[:count]
    return lines_of(member, sorted(rows, key=when, reverse=True)[:count])
