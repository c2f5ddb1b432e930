"""The parts of an ordinary day, other than doses and study."""

from collections.abc import Iterable

from rules.character.state import Condition, State
from rules.downtime.loop import Today
from rules.expressions.dice import Dice
from rules.game import Chapter
from rules.operations.inputs import Input
from rules.systems.world_of_empire.downtime import occasions
from rules.systems.world_of_empire.downtime.character import WoeCharacter
from rules.systems.world_of_empire.downtime.habits import inputs
from rules.systems.world_of_empire.downtime.numbers import DailyRoll
from rules.systems.world_of_empire.luck import kept
from rules.systems.world_of_empire.procedures.ailments import MILDEST_HANGOVER
from rules.systems.world_of_empire.procedures.skills.everyday import HUNT
from rules.systems.world_of_empire.procedures.vices import idleness, junk_name
from rules.systems.world_of_empire.rolloffs import DECISIVE
from rules.values import counted, signed

NIGHT_OUT = "night_out"
PENNILESS = "penniless"
TIRED = 3


class Routine(Chapter):
    def habits(self, state: State) -> Iterable[Input]:
        return inputs(self.book, state)

    def begin_day(self, character: WoeCharacter, today: Today) -> None:
        _wake(character, today.dice)
        character.is_fit = not character.is_incapacitated
        if not character.is_fit:
            character.note("incapacitated", "Spent the day incapacitated")

    def pass_day(self, character: WoeCharacter, today: Today) -> None:
        if not character.is_fit:
            character.busy["Incapacitated"] = character.free_hours.total
            return
        hunting = hunting_hours(character)
        if hunting and today.day.tag == occasions.WORLD:
            character.note("no_hunting", f"Did not hunt on {occasions.called(today.day)}")
            hunting = 0
        lazy = _lazy_hours(character, today.dice)
        character.busy["Hunting"], character.busy["Lazy"] = hunting, lazy
        _shop(character, today.dice)
        _hunt(character, hunting, today.dice)

    def end_day(self, character: WoeCharacter, today: Today) -> None:
        if today.day.tag == occasions.DEATH:
            occasions.withhold_healing(character, today.day)
        else:
            character.heal()
        if character.is_fit:
            _earn(character)
        _pay_upkeep(character)


def tire(character: WoeCharacter) -> None:
    if character.place == "road" and character.habits.get("sleep") == "tired":
        character.until_tonight["short_of_sleep"] = ("Short of sleep", TIRED)


def _wake(character: WoeCharacter, dice: Dice) -> None:
    tire(character)
    if not character.count(NIGHT_OUT):
        return
    character.set_count(NIGHT_OUT, "", 0)
    totals = character.numbers.figures.totals
    face, relief = dice.roll(20), totals["hangover"] - totals["fortitude"]
    size = max(MILDEST_HANGOVER, face + relief)
    character.until_tonight["hangover"] = ("Hangover", size)
    character.note_dice(f"Hangover: {face} {signed(relief)}, a minus of {size}")


def _lazy_hours(character: WoeCharacter, dice: Dice) -> int:
    """The hours that Lazy takes from today."""
    if not (lazy := character.numbers.traits.get("lazy")):
        return 0
    result = character.numbers.roll_off(lazy, "get_to_work").roll(dice, character.minus)
    lost = 0 if result.made else -result.margin
    character.note_dice(f"Lazy: {result.told}" + (f", {idleness(lost)} lost" if lost else ""))
    if lost:
        character.note("lazy", "Lazed away hours of training")
    if lost > DECISIVE:
        character.note("chores", "Left chores undone")
    return lost


def _shop(character: WoeCharacter, dice: Dice) -> None:
    if character.place != "town" or not (packrat := character.numbers.traits.get("packrat")):
        return
    result = character.numbers.roll_off(packrat, "shopping").roll(dice, character.minus)
    if result.made:
        character.note_dice(f"Packrat: {result.told}")
        return
    name = junk_name(dice.roll(4), dice.roll(4))
    character.junk[name] += 1
    character.note_dice(f"Packrat: {result.told}: {name}")
    character.note("junk", "Came home with a piece of junk")


def hunting_hours(character: WoeCharacter) -> int:
    wanted: int = character.habits[f"hunt_{character.place}"]
    if not (wanted and character.numbers.hunter):
        return 0
    return max(0, min(wanted, character.free_hours.total))


def _hunt(character: WoeCharacter, hours: int, dice: Dice) -> None:
    if not (hours and (hunter := character.numbers.hunter)):
        return
    roll_off = DailyRoll(
        hunter.rating.total, hunter.luck, max(0, HUNT - hours), character.numbers.needed
    )
    result = roll_off.roll(dice, character.minus)
    if result.natural <= hunter.fumbles_on:
        save = kept(hunter.save_die.roll(dice))
        fumbled = save > hunter.saves_on
        verdict = "a fumble" if fumbled else "no fumble"
        character.note_dice(
            f"Hunting: {result.told}, but a natural {result.natural} fails; {save}, {verdict}"
        )
        if fumbled:
            character.note("hunting_fumble", "Fumbled a hunt")
        return
    encounters = max(0, result.margin)
    character.note_dice(f"Hunting: {result.told}, {counted(encounters, 'encounter')}")
    for _ in range(encounters):
        character.note("game", "Met game while hunting")


def _earn(character: WoeCharacter) -> None:
    wage = 100 * character.habits[f"wage_{character.place}"]
    character.receive(wage, "Wages")
    for levy in character.numbers.levies if character.habits.get("tithe") else ():
        character.receive(-levy.on(wage), levy.name)


def _pay_upkeep(character: WoeCharacter) -> None:
    if character.pay_towards(100 * character.habits[f"upkeep_{character.place}"], "Upkeep"):
        character.set_condition(PENNILESS, None)
        return
    character.note("unpaid", "Could not pay for the day’s upkeep")
    if PENNILESS not in character.conditions:
        note = "Upkeep goes unpaid until there is money for it."
        character.set_condition(PENNILESS, Condition(name="Penniless", note=note))
        character.stop(
            f"{character.name} can no longer pay for upkeep. More days will leave it unpaid."
        )


class NightsOut(Chapter):
    """A Hard Drinker spends what is left once everything else is paid."""

    def end_day(self, character: WoeCharacter, today: Today) -> None:
        drinker = character.numbers.traits.get("hard_drinker")
        if not (drinker and character.is_fit and character.place == "town"):
            return
        cadges = False
        if character.habits["drink"] == "resist":
            stopping = character.numbers.roll_off(drinker, "stop_drinking")
            result = stopping.roll(today.dice, character.minus)
            character.note_dice(f"Hard Drinker: {result.told}")
            if result.made:
                return
            cadges = result.margin <= -DECISIVE
        price = 100 * self.book.number("night_out_price")
        if not (cadges or character.money > 0 or not price):
            return
        character.note("drink", "Spent the night drinking")
        character.set_count(NIGHT_OUT, "Nights out to sleep off", 1)
        if not character.pay_towards(price, "Drink") and cadges:
            character.note("cadged", "Borrowed money or cadged drinks")
