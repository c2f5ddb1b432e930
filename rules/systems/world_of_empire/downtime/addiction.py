"""Doses, withdrawal and recovery."""

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Effect
from rules.character.state import Condition
from rules.downtime.loop import Today
from rules.expressions.dice import Dice
from rules.game import Chapter
from rules.systems.world_of_empire.downtime.character import WoeCharacter
from rules.systems.world_of_empire.procedures.ailments import (
    CRAVING,
    MISSED_DOSE,
    WASTED,
    about,
    wasted,
)
from rules.systems.world_of_empire.procedures.base import minus
from rules.systems.world_of_empire.procedures.marks import mark, size_of
from rules.values import counted

WASTING = "wasting"
LEFT_BEHIND = ("withdrawal", "clean")
WASTED_NAMES = "Constitution, Strength and Dexterity"


class Addictions(Chapter):
    def begin_day(self, character: WoeCharacter, today: Today) -> None:
        if character.conditions:
            _make_wasting_permanent(character)
            _wear_off_leftovers(character)
        for addiction in character.numbers.addictions:
            if mark("clean", addiction) in character.conditions:
                _recover(character, addiction)
            else:
                _need(character, addiction, today.dice)


def dose(character: WoeCharacter, addiction: HeldTrait, doses: int) -> None:
    character.until_tonight[mark("dosed", addiction)] = (
        about(counted(doses, "dose"), addiction),
        doses,
    )


def _withdrawal(character: WoeCharacter, addiction: HeldTrait) -> int:
    return size_of(character.conditions.get(mark("withdrawal", addiction)))


def _suffering(name: str, size: int) -> Condition | None:
    note = f"−{size} on all rolls"
    return Condition(name=name, effects=(minus(size),), note=note) if size > 0 else None


def _set_withdrawal(character: WoeCharacter, addiction: HeldTrait, size: int) -> None:
    suffering = _suffering(about("Withdrawal", addiction), size)
    character.set_condition(mark("withdrawal", addiction), suffering)


def _days_recovery(character: WoeCharacter) -> int:
    return max(1, character.numbers.figures.totals["fortitude"])


def _wear_off_leftovers(character: WoeCharacter) -> None:
    """Wear off the conditions left by an Addiction that is no longer on the sheet."""
    tended = {mark(kind, each) for kind in LEFT_BEHIND for each in character.numbers.addictions}
    for key, left in list(character.conditions.items()):
        if key.partition("_")[0] in LEFT_BEHIND and key not in tended:
            character.set_condition(
                key, _suffering(left.name, size_of(left) - _days_recovery(character))
            )


def _need(character: WoeCharacter, addiction: HeldTrait, dice: Dice) -> None:
    habit = character.habits[mark("doses", addiction)]
    price = 100 * int(character.book.settings["dose_price"].value)
    taken = 0
    for _ in range(addiction.level):
        at_hand = habit != "none" and character.can_pay(price)
        if at_hand and habit == "quit" and _gives_in(character, addiction, dice):
            habit = "take"
        if at_hand and habit == "take":
            character.receive(-price, "Doses")
            taken += 1
            dose(character, addiction, taken)
        elif _miss(character, addiction, dice):
            return
    if taken == addiction.level:
        _set_withdrawal(character, addiction, 0)


def _gives_in(character: WoeCharacter, addiction: HeldTrait, dice: Dice) -> bool:
    """The withdrawal is in the difficulty, so it is not taken off the rating as well."""
    if character.is_incapacitated:
        return False
    size = _withdrawal(character, addiction)
    craving = character.numbers.roll_off(addiction, "craving")
    result = craving.roll(dice, character.minus - size, CRAVING + size + MISSED_DOSE)
    character.note_dice(f"{about('Craving', addiction)}: {result.told}")
    if not result.made:
        character.note(mark("craving", addiction), about("Gave in to the craving", addiction))
    return not result.made


def _miss(character: WoeCharacter, addiction: HeldTrait, dice: Dice) -> bool:
    """Go without one dose, and say whether that was the last of the withdrawal."""
    size, pain_level = _withdrawal(character, addiction) + MISSED_DOSE, character.numbers.pain_level
    _set_withdrawal(character, addiction, size)
    character.note(mark("missed_dose", addiction), about("Missed a dose", addiction))
    if size >= pain_level:
        result = character.numbers.roll_off(addiction, "withdrawal").roll(
            dice, character.minus - size, size
        )
        character.note_dice(f"{about('Withdrawal', addiction)}: {result.told}")
        if not result.made:
            _waste(character)
    if 2 * size < 3 * pain_level:
        return False
    note = "Needs no doses. A relapse ends this."
    character.set_condition(
        mark("clean", addiction), Condition(name=about("Clean", addiction), note=note)
    )
    character.note(mark("clean", addiction), about("Came through withdrawal", addiction))
    return True


def _recover(character: WoeCharacter, addiction: HeldTrait) -> None:
    if not (size := _withdrawal(character, addiction)):
        return
    left = size - _days_recovery(character)
    _set_withdrawal(character, addiction, left)
    if left < character.numbers.pain_level <= size:
        character.stop(
            f"{character.name} is over the worst of {about('withdrawal', addiction)}. Call for "
            "roll-offs to stay clean as you see fit, or take the Addiction off the sheet."
        )


def _pending(character: WoeCharacter) -> int:
    wasting = character.conditions.get(WASTING)
    amounts = (effect.amount for effect in wasting.effects) if wasting else ()
    return -sum(amount for amount in amounts if isinstance(amount, int))


def _waste(character: WoeCharacter) -> None:
    """The loss is a condition for one night, so that the DM can still spare the character."""
    earlier = _pending(character)
    loss = Effect(targets=tuple(f"stat:{key}" for key in WASTED), amount=-earlier - 1)
    note = f"−{earlier + 1} {WASTED_NAMES}, for good once another day passes"
    character.set_condition(WASTING, Condition(name="Wasting", effects=(loss,), note=note))
    if not earlier:
        character.stop(
            f"Withdrawal is about to cost {character.name} {WASTED_NAMES} for good. "
            "To spare them, end the Wasting condition before another day passes."
        )


def _make_wasting_permanent(character: WoeCharacter) -> None:
    if loss := _pending(character):
        character.set_condition(WASTING, None)
        character.state = wasted(character.state, loss)
        character.note(f"wasted_{loss}", f"Lost {loss} each of {WASTED_NAMES} to withdrawal")
