"""Rolls, throws of the dice box, messages and the rolls of fights, as one stream."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import QuerySet

from campaign.models import Action, Member
from campaign.paging import newest
from characters import access
from characters.dicebox import access as box
from characters.dicebox import cards as box_cards
from characters.dicebox.models import Message, Throw
from characters.encounters import logged
from characters.encounters.models import Line as FightLine
from characters.models import Roll
from characters.rolls import cards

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


def line_of(member: Member, row: Row) -> Line:
    match row:
        case Roll():
            return Line("roll", row.action, cards.card(member, row))
        case Throw():
            return Line("throw", row.action, box_cards.card(member, row))
        case FightLine():
            return Line("fight", row.step.action, logged.card(member, row))
    return Line("message", row.action, row)


def lines_of(member: Member, rows: Iterable[Row]) -> list[Line]:
    return [line_of(member, row) for row in rows]


def latest(member: Member, count: int) -> list[Line]:
    """Newest first, in four queries, for the template `log/lines.html`."""
    rows, _ = newest(Sources.seen_by(member).lists, when, count)
    return lines_of(member, rows)
