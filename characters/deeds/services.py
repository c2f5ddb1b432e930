"""Deeds: the changes to a sheet that a game offers on its own panels."""

from dataclasses import dataclass

from campaign.actions import action
from campaign.models import Action
from campaign.policies import DMS, PLAYERS
from characters import access, ledger
from characters.creation.staleness import require_unchanged
from characters.models import Character
from rules.errors import Refusal
from rules.expressions.dice import Dice, RandomDice, Side
from rules.operations.inputs import Answers
from rules.sheet.panels import Doing


@dataclass(slots=True)
class WatchedDice:
    dice: Dice
    thrown: bool = False

    def roll(self, sides: int, side: Side = "actor") -> int:
        self.thrown = True
        return self.dice.roll(sides, side)


@action("deed", PLAYERS, character=access.OWN_CHARACTER)
def do(
    act: Action,
    *,
    character: Character,
    key: str,
    answers: Answers | None = None,
    quote: str | None = None,
    seen: str = "",
    dice: Dice | None = None,
) -> None:
    character.require_in_play()
    deed = character.sheet.deed(key)
    if deed is None:
        raise Refusal("That can no longer be done.")
    if deed.dm_only:
        DMS.require(act.member)
    if quote not in (None, deed.quote):
        raise Refusal("This has changed since the page was drawn, so nothing was done.")
    require_unchanged(deed.asks, seen)
    watched = WatchedDice(dice or RandomDice())
    note = deed.do(Doing(answers or {}, watched, act.campaign.day, act.member.is_dm))
    entry = ledger.record(act, character, note.state, note.summary, reason=note.detail)
    if watched.thrown:
        character.entries.filter(pk=entry.pk).update(by_chance=True)
