"""The buttons that a character's attributes put on the sheet."""

from collections.abc import Callable, Iterator

from rules.catalogue.held import HeldTrait
from rules.character.figures import Figures
from rules.checks.rolls import Actor
from rules.systems.world_of_empire.procedures import ailments, duties, vices
from rules.systems.world_of_empire.procedures.base import RollOff
from rules.systems.world_of_empire.procedures.trait_rolls import TraitProcedure, TraitRoll

WORKED_OUT: dict[tuple[str, str], type[TraitRoll]] = {
    ("addiction", "craving"): ailments.Craving,
    ("addiction", "relapse"): ailments.Relapse,
    ("addiction", "withdrawal"): ailments.Withdrawal,
    ("code_of_honor", "break_code"): vices.BreakCode,
    ("duty", "buy_off"): duties.BuyOff,
    ("generous", "overpay"): vices.Overpay,
    ("generous", "good_cause"): vices.GoodCause,
    ("lazy", "get_to_work"): vices.GetToWork,
    ("packrat", "shopping"): vices.Shopping,
    ("phobia", "freeze"): ailments.Freeze,
    ("sheltered", "gore"): vices.Sheltered,
    ("sheltered", "help"): vices.Sheltered,
    ("sheltered", "disbelieve"): vices.Sheltered,
    ("sheltered", "refuse_advice"): vices.Sheltered,
    ("squeamish", "gore"): vices.Gore,
}
"""The catalogue's checks that need code of their own, by the trait's key and the check's."""

OTHER_ROLLS: dict[str, Callable[[Figures, Actor, HeldTrait], TraitProcedure]] = {
    "duty": duties.BuyOffFreely,
    "hard_drinker": ailments.Hangover,
    "heat_susceptible": ailments.HeatPain,
    "light_sleeper": ailments.AlreadyAwake,
    "packrat": vices.FindAUse,
}
"""Rolls that are not a stat against a difficulty."""


def _of(figures: Figures, actor: Actor, held: HeldTrait) -> Iterator[TraitProcedure]:
    for rule in figures.rulebook.traits[held.key].checks:
        yield WORKED_OUT.get((held.key, rule.key), TraitRoll)(figures, actor, held, rule)
    if held.key in OTHER_ROLLS:
        yield OTHER_ROLLS[held.key](figures, actor, held)


def procedures(figures: Figures, actor: Actor) -> Iterator[RollOff]:
    for held in figures.state.traits.values():
        yield from (found for found in _of(figures, actor, held) if found.is_offered)
