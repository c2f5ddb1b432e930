"""The chapter that offers Feats, loads and damage rolls."""

from collections.abc import Callable, Iterator

from rules.character.conditions import general_minus
from rules.character.figures import Figures
from rules.checks.procedure import Procedure
from rules.checks.rolls import Actor, Button
from rules.downtime.character import WorkingCharacter
from rules.downtime.loop import Today
from rules.game import Chapter
from rules.operations.inputs import Input
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.sheet.panels import Panel, PanelLine
from rules.systems.the_game.body.penalties import roll_penalties
from rules.systems.the_game.damage import UNARMED_DIE, Striking
from rules.systems.the_game.feats import (
    LIFTED_FREELY,
    AttributeFeat,
    Lifting,
    Reaction,
    SenseFeat,
)
from rules.systems.the_game.figures import (
    ATTRIBUTES,
    CARRIED_FREELY,
    HEAVIEST,
    Load,
    load_on,
    share_of_max_lift,
)
from rules.systems.the_game.rolls import ResistanceCheck
from rules.systems.the_game.stakes import eased, strain_on
from rules.values import signed

PROCEDURES: dict[str, Callable[[Figures, Actor], Procedure]] = {
    "feat:attribute": AttributeFeat,
    "feat:sense": SenseFeat,
    "feat:reaction": Reaction,
    "feat:lifting": Lifting,
    "resist:any": ResistanceCheck,
    "damage:blow": Striking,
}
BUTTONS = (
    Button("feat:attribute", "Feat"),
    Button("resist:any", "Resist"),
    Button("feat:sense", "Sense"),
)


def _free_load(figures: Figures) -> int:
    return max(0, figures.totals["max_lift"]) * CARRIED_FREELY // 100


def _burden(figures: Figures) -> str:
    percent = share_of_max_lift(figures, load_on(figures.state))
    if percent <= CARRIED_FREELY:
        return f"No penalty up to {_free_load(figures)} kg."
    penalty = -figures.totals["encumbrance"]
    told = f"{percent}% of Max Lift: {penalty} off movement, and initiative {penalty} later."
    if percent > 100:
        return f"{told} The DM says whether it can be lifted at all."
    return f"{told} Picking it up takes a Lifting Feat." if percent > LIFTED_FREELY else told


class Feats(Chapter):
    def procedure(self, actor: Actor, what: str) -> Procedure | None:
        kind, _, key = what.partition(":")
        if what in PROCEDURES:
            return PROCEDURES[what](self.game.figures(actor.state), actor)
        if kind == "stat" and key in ATTRIBUTES:
            return AttributeFeat(self.game.figures(actor.state), actor, key)
        if (
            kind == "skill"
            and "sense" in (ref := self.book.skill_ref(key, actor.state.skills)).skill.tags
        ):
            return SenseFeat(self.game.figures(actor.state), actor, ref)
        return None

    def panels(self, figures: Figures) -> Iterator[Panel]:
        load, most = load_on(figures.state), max(1, figures.totals["max_lift"])
        carried = PanelLine(
            "Load",
            f"{load} kg",
            _burden(figures),
            gauge=(min(load, most), most) if load else None,
            alarming=share_of_max_lift(figures, load) > LIFTED_FREELY,
            rolls=[Button("feat:lifting", "Lift")],
            operations=[self._carrying(figures)],
        )
        blow = PanelLine(
            "Unarmed blow",
            f"d{UNARMED_DIE} {signed(figures.totals['unarmed_damage'])}",
            f"A hand-to-hand weapon does its own dice {signed(figures.totals['weapon_damage'])}.",
            rolls=[Button("damage:blow", "Strike")],
        )
        minuses = [
            PanelLine(weight.name, signed(-general_minus(weight)), "On all rolls.", alarming=True)
            for weight in roll_penalties(figures)
        ]
        yield Panel("checks", "Checks", minuses, rolls=BUTTONS, leads=True)
        yield Panel("strength", "Strength", [carried, blow])

    def _carrying(self, figures: Figures) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            load = Load(kg=context.answers["load"])
            state = load.put_in(figures.state)
            return SheetChange(
                f"Now carrying {load.says}", _burden(self.game.figures(state)), state
            )

        question = Input(
            "load",
            "Weight in kg",
            "number",
            load_on(figures.state),
            low=0,
            high=HEAVIEST,
            required=True,
        )
        intro = f"Everything worn and carried. Up to {_free_load(figures)} kg has no penalty."
        return Operation(
            "load", "Change", effect, [question], title="The load carried", intro=intro
        )

    def pass_day(self, character: WorkingCharacter, today: Today) -> None:
        for key in ATTRIBUTES if character.state.conditions else ():
            state = eased(self.book, character.state, key, character.day)
            if state is not character.state:
                character.state, left = state, strain_on(state, key)
                name = self.book.stat_names[key]
                character.note(f"eased:{key}:{left}", f"Strained {name} eased to {signed(-left)}")
