"""Calling for rolls, answering and calling them off."""

from collections.abc import Iterable

from campaign.actions import action
from campaign.models import Action
from characters import ledger
from characters.models import Audience, Character
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.expressions.dice import Dice
from table.calls import checks, contests
from table.calls.models import Call, Standing, Summons
from table.rolls.manner import Manner
from table.rolls.services import record


def _obstacle(act: Action, summons: Summons) -> str:
    if summons.retry_of and summons.retry_of.is_retried:
        return "That roll has been tried again meanwhile."
    try:
        checks.check_of(act.campaign, summons, {})
    except Refusal as refusal:
        return refusal.message
    return ""


def settle(
    act: Action,
    summons: Summons,
    answers: checks.Answers,
    faces: tuple[int, ...] = (),
    dice: Dice | None = None,
) -> None:
    """Make the roll that a summons asks for, or write down why it cannot be made."""
    call, character = summons.call, summons.character
    if reason := _obstacle(act, summons):
        summons.standing, summons.reason = Standing.UNABLE, reason
    elif call.challenger:
        contests.defend(act, summons, answers, faces, dice)
    else:
        attempt = checks.own_attempt(act.campaign, character, checks.attempt_of(summons, answers))
        manner = Manner(Audience.BLIND if character.is_npc else Audience(call.audience), faces)
        summons.standing = Standing.ANSWERED
        summons.roll = record(act, character, attempt, dice=dice, manner=manner, note=call.note)
    summons.save()


@action("call")
def call_for(
    act: Action,
    *,
    characters: Iterable[Character],
    attempt: Attempt,
    title: str,
    audience: Audience = Audience.PUBLIC,
    note: str = "",
    dice: Dice | None = None,
) -> None:
    """Ask characters for a roll. NPCs roll at once, and blind."""
    asked = attempt.model_dump(mode="json")
    call = act.campaign.calls.create(
        action=act, title=title, asked=asked, note=note, audience=audience
    )
    reasons = []
    for character in characters:
        summons = Summons(call=call, character=ledger.playing(act, character), title=title)
        reasons.append(_obstacle(act, summons))
        if reasons[-1] or summons.character.is_npc:
            settle(act, summons, {}, dice=dice)
        else:
            summons.save()
    if all(reasons):
        raise Refusal(" ".join(dict.fromkeys(reasons)) or "Choose someone.", field="what")


def _current(act: Action, call: Call) -> list[Summons]:
    summonses = Summons.objects.filter(call=call, call__campaign=act.campaign)
    return list(summonses.select_related("character", "call").order_by("character__name", "pk"))


def _waiting(summonses: list[Summons]) -> list[Summons]:
    if waiting := [summons for summons in summonses if summons.is_waiting]:
        return waiting
    raise Refusal("Nobody is left to roll.")


@action("answer")
def answer(
    act: Action,
    *,
    summons: Summons,
    answers: checks.Answers | None = None,
    faces: tuple[int, ...] = (),
    dice: Dice | None = None,
) -> None:
    """If someone else was quicker, as when the DM and the player both tap, their roll stands."""
    ledger.current(act, summons.character)
    [summons] = (one for one in _current(act, summons.call) if one == summons)
    challenger = summons.call.challenger
    # Who it was may be a secret.
    if summons.standing == Standing.CANCELLED or (challenger and challenger.deleted_at):
        raise Refusal("That roll has been called off.")
    if summons.is_waiting:
        settle(act, summons, answers or {}, faces, dice)


@action("answer_rest")
def answer_rest(act: Action, *, call: Call, dice: Dice | None = None) -> None:
    for summons in _waiting([s for s in _current(act, call) if not s.character.deleted_at]):
        settle(act, summons, {}, dice=dice)


@action("cancel_call")
def cancel(act: Action, *, call: Call) -> None:
    """Stop waiting. The rolls that have been made stand."""
    summonses = _current(act, call)
    if not ledger.by_dm(act) and (reason := call.why_binding(summonses)):
        raise Refusal(reason)
    waiting = [summons.pk for summons in _waiting(summonses)]
    Summons.objects.filter(pk__in=waiting).update(standing=Standing.CANCELLED)
