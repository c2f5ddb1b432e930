"""Wounds taken in a fight, and collapsing from the pain."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules.character.conditions import IMPOSED, general_minus
from rules.character.state import Condition
from rules.checks.rolls import Die, Throw
from rules.encounter import casting
from rules.encounter.account import AccountDetail
from rules.encounter.scene import all_hits
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input, LazyInputs
from rules.operations.operation import Context, FightOperation, Operation, Preview
from rules.systems.world_of_empire import gear, wounds
from rules.systems.world_of_empire.combat.fighter import WoeFighter
from rules.systems.world_of_empire.procedures.marks import hurts, size_of
from rules.values import Part, Value, counted, signed

COLLAPSE_DIE = 6
COLLAPSED = "Collapsed"


def pain(fighter: WoeFighter) -> int:
    """The minuses that hurt, less those that Block Pain ignores."""
    held = fighter.state.conditions
    return sum(
        size_of(condition) + size_of(held.get(f"block_pain:{id_}"))
        for id_, condition in held.items()
        if hurts(id_, condition)
    )


def pain_level(fighter: WoeFighter) -> int:
    return max(1, fighter.totals["pain_level"])


def take_hit(fighter: WoeFighter, damage: int, criticals: int) -> None:
    """Keep a hit until the DM has said what it does."""
    nth = fighter.mark("hit") + 1
    fighter.scene.mark(
        fighter.who, hit=nth, **{f"damage {nth}": damage, f"criticals {nth}": criticals}
    )
    _shake(fighter)


def _drop_hits(fighter: WoeFighter, count: int) -> None:
    """Remove the oldest `count` pending hits, and renumber the rest."""
    waiting = fighter.mark("hit")
    moved = {
        f"{what} {nth}": fighter.mark(f"{what} {nth + count}") if nth + count <= waiting else 0
        for nth in range(1, waiting + 1)
        for what in ("damage", "criticals")
    }
    fighter.scene.mark(fighter.who, hit=waiting - count, **moved)


def _shake(fighter: WoeFighter) -> None:
    """Interrupt any discipline being cast, and prevent another in this round."""
    fighter.scene.mark(fighter.who, shaken=1)
    if fighter.is_casting:
        casting.interrupt(fighter.scene, fighter.who)


def _hits(fighter: WoeFighter) -> Iterator[str]:
    for nth in range(1, fighter.mark("hit") + 1):
        damage, levels = fighter.mark(f"damage {nth}"), fighter.mark(f"criticals {nth}")
        parts = [f"{damage} damage"] if damage else []
        parts += [f"+{counted(levels, 'critical level')}"] if levels else []
        yield ", ".join(parts) or "not critical"


@dataclass(frozen=True, slots=True)
class Collapse:
    fighter: WoeFighter
    pain: int

    @property
    def threatens(self) -> bool:
        return (
            self.pain >= pain_level(self.fighter) and not self.fighter.scene[self.fighter.who].out
        )

    @property
    def sides(self) -> int:
        return max(2, COLLAPSE_DIE + self.fighter.totals["collapse_die"])

    @property
    def falls_on(self) -> int:
        """The highest total that collapses."""
        return self.fighter.setting("collapse_on") + self.pain - pain_level(self.fighter)

    def preview(self) -> Preview:
        terms = f"Pain {self.pain}, against a Pain Level of {pain_level(self.fighter)}"
        if not self.threatens:
            return Preview(terms)
        faces = min(self.sides, max(0, self.falls_on - self.fighter.totals["collapse_bonus"]))
        return Preview(
            f"{terms}: {faces} or less on d{self.sides} collapses",
            {"to collapse": Fraction(faces, self.sides)},
            dice=(self.sides,),
        )

    def check(self, dice: Dice) -> None:
        fighter, scene = self.fighter, self.fighter.scene
        throw = Throw(
            side="actor",
            who=fighter.name,
            label="Collapse",
            dice=(Die(sides=self.sides, face=dice.roll(self.sides)),),
            bonus=Value().plus(Part("Collapse checks", fighter.totals["collapse_bonus"])),
        )
        falls = throw.total <= self.falls_on
        scene.tell(
            f"{fighter.name} is overcome by pain" if falls else f"{fighter.name} fights the pain",
            fighter.who,
            figures=f"Rolled {throw.total}, and needed {self.falls_on + 1}",
            verdict=COLLAPSED if falls else "Stays up",
            result="fumble" if falls else "success",
            details=(AccountDetail(whose=(fighter.who,), throw=throw),),
            # Even the need for a check would reveal the Pain Level.
            private=not falls,
        )
        if falls:
            scene.change(fighter.who, out=COLLAPSED)
            casting.interrupt(scene, fighter.who)


def _to_weigh(fighter: WoeFighter) -> Iterator[str]:
    yield "The book has no table from damage to pain, so you say what a blow does."
    if hits := list(_hits(fighter)):
        yield f"{counted(len(hits), 'hit')}: {'; '.join(hits)}."
    for worn in gear.in_use(fighter.state, "armour"):
        bashing, slashing = worn.number("bashing"), worn.number("slashing")
        yield f"{worn.name}: {bashing} against bashing, {slashing} against slashing."
    for key in ("force_armour", "damage_resistance"):
        if fighter.totals[key]:
            yield f"{fighter.figures.rulebook.stat_names[key]} {signed(fighter.totals[key])}."


def _wound_inputs(fighter: WoeFighter) -> list[Input]:
    usual = {0: "No harm"} | dict.fromkeys(range(1, 6), "")
    days = Input("days", "Days to heal", "number", 7, low=1, high=9_999)
    return [
        Input("minus", "Minus on all rolls", "number", 1, presets=usual, low=-99, high=99),
        *([] if fighter.combatant.numbers else [days]),
        Input("name", "The wound", help="Such as Cut to the arm"),
        *all_hits(fighter.mark("hit")),
    ]


def _condition(fighter: WoeFighter, answers: Answers) -> Condition:
    """People write the same minus as 3 and as −3."""
    name, minus = answers["name"] or "Wound", abs(answers["minus"])
    return wounds.wound(fighter.figures, name, minus, answers.get("days", 1))


def _forecast(fighter: WoeFighter, answers: Answers, target: str) -> Preview:
    if felt := general_minus(_condition(fighter, answers)):
        return Collapse(fighter, pain(fighter) + felt).preview()
    return Preview("No more pain")


def _enter_wound(fighter: WoeFighter, context: Context) -> None:
    scene, who, hurt = fighter.scene, fighter.who, _condition(fighter, context.answers)
    waiting = fighter.mark("hit")
    _drop_hits(fighter, waiting if context.answers.get("all_hits", True) else 1)
    if not context.answers["minus"]:
        scene.tell(f"{fighter.name} takes no harm", who)
        return
    felt = general_minus(hurt)
    told = f"{hurt.name}: {f'−{felt}' if felt else 'no minus'}"
    if not fighter.combatant.numbers:
        told += f", and {counted(hurt.heals_in or 1, 'day')} to heal"
    scene.put(who, scene.new_id(who, IMPOSED), hurt, told)
    scene.tell(f"{fighter.name} is wounded", who, figures=told)
    wounded = WoeFighter(scene, who)
    if not waiting:  # A hit shook them when it fell, which may have been rounds ago.
        _shake(wounded)
    if felt and (collapse := Collapse(wounded, pain(wounded))).threatens:
        collapse.check(context.dice)


def wound(fighter: WoeFighter) -> FightOperation:
    return Operation(
        "wound",
        "Wound",
        partial(_enter_wound, fighter),
        LazyInputs(partial(_wound_inputs, fighter)),
        intro=" ".join(_to_weigh(fighter)),
        button="Enter it",
        dm_only=True,
        forecast=partial(_forecast, fighter),
        rolls=True,
        prominent=bool(fighter.mark("hit")),
    )


def collapse_check(collapse: Collapse) -> FightOperation:
    return Operation(
        "collapse",
        "Collapse check",
        lambda context: collapse.check(context.dice),
        intro="One is made with each wound that is entered here. This is for any other pain.",
        button="Roll",
        dm_only=True,
        forecast=lambda *_: collapse.preview(),
        rolls=True,
    )
