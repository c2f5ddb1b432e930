"""Doses, withdrawal and recovery."""

from rules.catalogue.held import HeldTrait
from rules.catalogue.schema import Effect
from rules.character.state import Condition
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.procedures.aftermath import minus
from rules.systems.world_of_empire.procedures.ailments import (
    CRAVING,
    MISSED_DOSE,
    WASTED,
    about,
    wasted,
)
from rules.systems.world_of_empire.procedures.marks import mark, size_of
from rules.values import counted

WASTING = "wasting"
LEFT_BEHIND = ("withdrawal", "clean")
WASTED_NAMES = "Constitution, Strength and Dexterity"


def settle_doses(life: Life, dice: Dice) -> None:
    _make_wasting_permanent(life)
    _outlive(life)
    for addiction in life.numbers.addictions:
        if mark("clean", addiction) in life.conditions:
            _recover(life, addiction)
        else:
            _need(life, addiction, dice)


def dose(life: Life, addiction: HeldTrait, doses: int) -> None:
    life.passing[mark("dosed", addiction)] = (about(counted(doses, "dose"), addiction), doses)


def _withdrawal(life: Life, addiction: HeldTrait) -> int:
    return size_of(life.conditions.get(mark("withdrawal", addiction)))


def _suffering(name: str, size: int) -> Condition | None:
    note = f"−{size} on all rolls"
    return Condition(name=name, effects=(minus(size),), note=note) if size > 0 else None


def _set_withdrawal(life: Life, addiction: HeldTrait, size: int) -> None:
    suffering = _suffering(about("Withdrawal", addiction), size)
    life.set_condition(mark("withdrawal", addiction), suffering)


def _days_recovery(life: Life) -> int:
    return max(1, life.numbers.figures.totals["fortitude"])


def _outlive(life: Life) -> None:
    """What an Addiction leaves behind wears off, even once the Addiction is off the sheet."""
    tended = {mark(kind, each) for kind in LEFT_BEHIND for each in life.numbers.addictions}
    for key, left in list(life.conditions.items()):
        if key.partition("_")[0] in LEFT_BEHIND and key not in tended:
            life.set_condition(key, _suffering(left.name, size_of(left) - _days_recovery(life)))


def _need(life: Life, addiction: HeldTrait, dice: Dice) -> None:
    habit = life.habits[mark("doses", addiction)]
    price = 100 * int(life.rulebook.settings["dose_price"].value)
    taken = 0
    for _ in range(addiction.level):
        at_hand = habit != "none" and life.can_pay(price)
        if at_hand and habit == "quit" and _gives_in(life, addiction, dice):
            habit = "take"
        if at_hand and habit == "take":
            life.post("Doses", -price)
            taken += 1
            dose(life, addiction, taken)
        elif _miss(life, addiction, dice):
            return
    if taken == addiction.level:
        _set_withdrawal(life, addiction, 0)


def _gives_in(life: Life, addiction: HeldTrait, dice: Dice) -> bool:
    """The withdrawal is in the difficulty, so it is not taken off the rating as well."""
    if life.is_incapacitated:
        return False
    size = _withdrawal(life, addiction)
    craving = life.numbers.roll_off(addiction, "craving")
    result = craving.roll(dice, life.minus - size, CRAVING + size + MISSED_DOSE)
    life.log(f"{about('Craving', addiction)}: {result.told}")
    if not result.made:
        life.note(mark("craving", addiction), about("Gave in to the craving", addiction))
    return not result.made


def _miss(life: Life, addiction: HeldTrait, dice: Dice) -> bool:
    """Go without one dose, and say whether that was the last of the withdrawal."""
    size, pain_level = _withdrawal(life, addiction) + MISSED_DOSE, life.numbers.pain_level
    _set_withdrawal(life, addiction, size)
    life.note(mark("missed_dose", addiction), about("Missed a dose", addiction))
    if size >= pain_level:
        result = life.numbers.roll_off(addiction, "withdrawal").roll(dice, life.minus - size, size)
        life.log(f"{about('Withdrawal', addiction)}: {result.told}")
        if not result.made:
            _waste(life)
    if 2 * size < 3 * pain_level:
        return False
    note = "Needs no doses. A relapse ends this."
    life.set_condition(
        mark("clean", addiction), Condition(name=about("Clean", addiction), note=note)
    )
    life.note(mark("clean", addiction), about("Came through withdrawal", addiction))
    return True


def _recover(life: Life, addiction: HeldTrait) -> None:
    if not (size := _withdrawal(life, addiction)):
        return
    left = size - _days_recovery(life)
    _set_withdrawal(life, addiction, left)
    if left < life.numbers.pain_level <= size:
        life.stop(
            f"{life.name} is over the worst of {about('withdrawal', addiction)}. Call for "
            "roll-offs to stay clean as you see fit, or take the Addiction off the sheet."
        )


def _pending(life: Life) -> int:
    wasting = life.conditions.get(WASTING)
    amounts = (effect.amount for effect in wasting.effects) if wasting else ()
    return -sum(amount for amount in amounts if isinstance(amount, int))


def _waste(life: Life) -> None:
    """The loss is a condition for one night, so that the DM can still spare the character."""
    earlier = _pending(life)
    loss = Effect(targets=tuple(f"stat:{key}" for key in WASTED), amount=-earlier - 1)
    note = f"−{earlier + 1} {WASTED_NAMES}, for good once another day passes"
    life.set_condition(WASTING, Condition(name="Wasting", effects=(loss,), note=note))
    if not earlier:
        life.stop(
            f"Withdrawal is about to cost {life.name} {WASTED_NAMES} for good. "
            "To spare them, end the Wasting condition before another day passes."
        )


def _make_wasting_permanent(life: Life) -> None:
    if loss := _pending(life):
        life.set_condition(WASTING, None)
        life.change(wasted(life.state, loss))
        life.note(f"wasted_{loss}", f"Lost {loss} each of {WASTED_NAMES} to withdrawal")
