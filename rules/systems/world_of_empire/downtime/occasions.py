"""What the date itself brings: sacred days, birthdays, and each season's obligations."""

from collections.abc import Iterator

from rules.catalogue.held import HeldTrait
from rules.character.birthdays import a_year_older
from rules.character.state import Condition
from rules.downtime.day import Day
from rules.expressions.dice import Dice
from rules.names import either
from rules.systems.world_of_empire.downtime.habits import held
from rules.systems.world_of_empire.downtime.life import Life
from rules.systems.world_of_empire.learning import HONAN_STYLES
from rules.systems.world_of_empire.procedures.duties import BOUGHT_OFF, TOTAL_DUTY, services
from rules.systems.world_of_empire.procedures.marks import mark
from rules.values import counted

ETERNITY = "eternity"
WORLD = "world"
DEATH = "death"
OMENS = {
    "new_beginnings": (
        "The sick and the injured rally for the day.",
        "Healing and childbirth are easier, by as much as the DM says.",
    ),
    ETERNITY: (
        "Nobody dies of old age, gets lost or arrives late.",
        "No missile hits those born on this day, and theirs never miss.",
    ),
    WORLD: (
        "Hunting, fishing, farming and gathering take an offering first. Daily hunts are skipped.",
        "Only dead wood may be burned.",
    ),
    "dancing_flame": ("A fire lit without its ritual rages out of control.",),
    DEATH: (
        "No injury heals. New wounds fester, and old ones may worsen.",
        "Bleeding stops only on a 10% roll.",
        "The undead walk, and necromancy is at its strongest.",
    ),
}


def called(day: Day) -> str:
    """As in "on the Day of Death", but "on Midwinter"."""
    return f"the {day.name}" if day.name.casefold().startswith("day of ") else day.name


def day_rules(day: Day) -> list[str]:
    return list(OMENS.get(day.tag, ()))


def celebrate(life: Life, day: Day) -> None:
    if not day.is_birthday(life.birthday):
        return
    if day.tag == ETERNITY:
        life.note("eternity", "Born on the Day of Eternity: no missile could hit, and none missed")
    older, age = a_year_older(life.state)
    if age is None:
        life.note("birthday", "Had a birthday")
        return
    life.change(older)
    percent = life.numbers.figures.totals["physical_age"]
    body = f", with the body of {age * (100 + percent) // 100}" if percent else ""
    life.note(f"birthday_{age}", f"Turned {age}{body} (any Age roll is the DM’s to call)")


def fester(life: Life, day: Day) -> None:
    """The Day of Death's part, in place of healing."""
    if wounds := sorted(c.name for c in life.conditions.values() if c.heals_in is not None):
        life.note("no_healing", f"Nothing healed on {called(day)}")
        names = either(wounds, "and")
        life.stop(f"It is {called(day)}. Decide whether {life.name}’s wounds worsen: {names}.")


def oblige(life: Life, day: Day, dice: Dice) -> None:
    if day.starts_year:
        life.counts |= {key: ("", 0) for key in life.counts if key.startswith("bought_off")}
    if not day.starts_season:
        return
    for duty in held(life.state, "duty"):
        if duty.level < TOTAL_DUTY:
            _renew(life, duty)
            _buy_off(life, duty, dice)
    for kind, reminder in _reminders(life):
        life.note(kind, reminder)


def _renew(life: Life, duty: HeldTrait) -> None:
    to = f" to {duty.subject}" if duty.subject else ""
    if unserved := sum(key in life.conditions for key in services(duty)):
        owed = f"{counted(unserved, 'service')}{to}"
        life.note(mark(f"unserved{unserved}", duty), f"Let a season pass owing {owed}")
        if life.rulebook.settings["stop_for_duty"].value:
            life.stop(f"{life.name} let the season pass owing {owed}. Decide what follows.")
    for key, name in zip(services(duty), ("Service", "Second service"), strict=False):
        note = "Due this season. End this once it is done."
        life.set_condition(key, Condition(name=f"{name} owed{to}", note=note))
    life.note(mark("duty", duty), f"A new season called for {counted(duty.level, 'service')}{to}")


def _buy_off(life: Life, duty: HeldTrait, dice: Dice) -> None:
    offering, counter = 100 * life.habits[mark("offering", duty)], mark("bought_off", duty)
    if not offering or life.count(counter) or not life.can_pay(offering):
        return
    name = life.rulebook.trait_name(duty)
    if duty.level > 1:
        result = life.numbers.roll_off(duty, "buy_off").roll(dice, life.minus)
        life.log(f"Buying off {name}: {result.told}")
        if not result.made:
            return
    life.post("Duty", -offering)
    life.counts[counter] = (BOUGHT_OFF, 1)
    life.set_condition(services(duty)[-1], None)
    life.note(counter, f"Bought off a service of {name}")


def _reminders(life: Life) -> Iterator[tuple[str, str]]:
    state, name = life.state, life.rulebook.trait_name
    for duty in held(state, "duty"):
        if duty.level >= TOTAL_DUTY:
            yield mark("duty", duty), f"{name(duty)} may call this season"
    if state.trait_level("blessed") and not state.trait_level("exotic_background"):
        yield "temple", "The temple behind the blessing may call this season"
    if any(state.level_in(style) is not None for style in HONAN_STYLES):
        yield "masters", "The Honan Masters may have a task this season"
    for hunted in held(state, "hunted"):
        yield mark("hunted", hunted), f"{name(hunted)}: the enemy may strike this season"
