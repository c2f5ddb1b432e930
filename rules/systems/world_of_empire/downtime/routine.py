"""The parts of an ordinary day, other than doses and study."""

from rules.character.state import Condition
from rules.expressions.dice import Dice
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.downtime.numbers import RollOff
from rules.systems.world_of_empire.luck import kept
from rules.systems.world_of_empire.procedures.ailments import MILDEST_HANGOVER
from rules.systems.world_of_empire.procedures.marks import is_brief
from rules.systems.world_of_empire.procedures.skills.everyday import HUNT
from rules.systems.world_of_empire.procedures.vices import idleness, junk_name
from rules.systems.world_of_empire.rolloffs import DECISIVE
from rules.systems.world_of_empire.tithe import levies
from rules.values import counted, signed

NIGHT_OUT = "night_out"
PENNILESS = "penniless"
TIRED = 3


def expire(life: Life) -> None:
    life.passing.clear()
    for key, condition in sorted(life.conditions.items()):
        if is_brief(condition) if condition.ends is None else condition.ends <= life.today:
            life.set_condition(key, None)
            if not is_brief(condition):
                life.note(f"ended_{key}", f"{condition.name} ended")


def tire(life: Life) -> None:
    if life.place == "road" and life.habits.get("sleep") == "tired":
        life.passing["short_of_sleep"] = ("Short of sleep", TIRED)


def wake(life: Life, dice: Dice) -> None:
    tire(life)
    if not life.count(NIGHT_OUT):
        return
    life.counts[NIGHT_OUT] = ("", 0)
    totals = life.numbers.figures.totals
    face, relief = dice.roll(20), totals["hangover"] - totals["fortitude"]
    size = max(MILDEST_HANGOVER, face + relief)
    life.passing["hangover"] = ("Hangover", size)
    life.log(f"Hangover: {face} {signed(relief)}, a minus of {size}")


def laze(life: Life, dice: Dice) -> int:
    """The hours that Lazy takes from today."""
    if not (lazy := life.numbers.traits.get("lazy")):
        return 0
    result = life.numbers.roll_off(lazy, "get_to_work").roll(dice, life.minus)
    lost = 0 if result.made else -result.margin
    life.log(f"Lazy: {result.told}" + (f", {idleness(lost)} lost" if lost else ""))
    if lost:
        life.note("lazy", "Lazed away hours of training")
    if lost > DECISIVE:
        life.note("chores", "Left chores undone")
    return lost


def shop(life: Life, dice: Dice) -> None:
    if life.place != "town" or not (packrat := life.numbers.traits.get("packrat")):
        return
    result = life.numbers.roll_off(packrat, "shopping").roll(dice, life.minus)
    if result.made:
        life.log(f"Packrat: {result.told}")
        return
    name = junk_name(dice.roll(4), dice.roll(4))
    life.junk[name] += 1
    life.log(f"Packrat: {result.told}: {name}")
    life.note("junk", "Came home with a piece of junk")


def hunting_hours(life: Life, free: int) -> int:
    wanted: int = life.habits[f"hunt_{life.place}"]
    return max(0, min(wanted, free)) if wanted and life.numbers.hunter else 0


def hunt(life: Life, hours: int, dice: Dice) -> None:
    if not (hours and (hunter := life.numbers.hunter)):
        return
    roll_off = RollOff(hunter.rating.total, hunter.luck, max(0, HUNT - hours), life.numbers.needed)
    result = roll_off.roll(dice, life.minus)
    if result.natural <= hunter.fumbles_on:
        save = kept(hunter.save_die.roll(dice))
        fumbled = save > hunter.saves_on
        verdict = "a fumble" if fumbled else "no fumble"
        life.log(f"Hunting: {result.told}, but a natural {result.natural} fails; {save}, {verdict}")
        if fumbled:
            life.note("hunting_fumble", "Fumbled a hunt")
        return
    encounters = max(0, result.margin)
    life.log(f"Hunting: {result.told}, {counted(encounters, 'encounter')}")
    for _ in range(encounters):
        life.note("game", "Met game while hunting")


def heal(life: Life) -> None:
    for key, wound in sorted(life.conditions.items()):
        if wound.heals_in is None:
            continue
        if wound.heals_in > 1:
            life.conditions[key] = wound.but(heals_in=wound.heals_in - 1)
        else:
            life.set_condition(key, None)
            life.note(f"healed_{key}", f"{wound.name} healed")


def earn(life: Life) -> None:
    wage = 100 * life.habits[f"wage_{life.place}"]
    life.post("Wages", wage)
    for levy in levies(life.rulebook, life.state) if life.habits.get("tithe") else ():
        life.post(levy.name, -levy.on(wage))


def pay_upkeep(life: Life) -> None:
    if life.pay_towards("Upkeep", 100 * life.habits[f"upkeep_{life.place}"]):
        life.set_condition(PENNILESS, None)
        return
    life.note("unpaid", "Could not pay for the day’s upkeep")
    if PENNILESS not in life.conditions:
        note = "Upkeep goes unpaid until there is money for it."
        life.set_condition(PENNILESS, Condition(name="Penniless", note=note))
        life.stop(f"{life.name} can no longer pay for upkeep. More days will leave it unpaid.")


def drink(life: Life, dice: Dice) -> None:
    if life.place != "town" or not (drinker := life.numbers.traits.get("hard_drinker")):
        return
    cadges = False
    if life.habits["drink"] == "resist":
        result = life.numbers.roll_off(drinker, "stop_drinking").roll(dice, life.minus)
        life.log(f"Hard Drinker: {result.told}")
        if result.made:
            return
        cadges = result.margin <= -DECISIVE
    price = 100 * int(life.rulebook.settings["night_out_price"].value)
    if not (cadges or life.money > 0 or not price):
        return
    life.note("drink", "Spent the night drinking")
    life.counts[NIGHT_OUT] = ("Nights out to sleep off", 1)
    if not life.pay_towards("Drink", price) and cadges:
        life.note("cadged", "Borrowed money or cadged drinks")
