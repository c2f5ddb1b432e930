"""Conditions that run out by the round."""

from collections.abc import Iterator

from rules.catalogue.schema import Effect
from rules.character.conditions import IMPOSED, ConditionLine
from rules.character.state import Condition
from rules.encounter.account import rounds
from rules.encounter.protocol import Move
from rules.encounter.scene import Scene
from rules.errors import Refusal
from rules.expressions.dice import Dice
from rules.operations.inputs import Answers, Input
from rules.values import signed

MAX_ROUNDS = 999
REMINDER = "Nothing: only a reminder"


def start_timers(scene: Scene, who: str) -> None:
    """Count from this round whatever has come onto a sheet in some other way."""
    conditions = scene.state(who).conditions
    # Undoing an advance moves the day on which a condition ends, and must not restart its rounds.
    kept = {
        id_: timer
        for id_, timer in scene[who].timers.items()
        if id_ in conditions and conditions[id_].but(ends=None) == timer.condition.but(ends=None)
    }
    scene.change(who, timers=kept)
    for id_, condition in conditions.items():
        if id_ not in kept and (span := scene.rules.span(condition)):
            scene.time(who, id_, scene.round + span.rounds - 1)


def run_out(scene: Scene, who: str, *, leaving: bool = False) -> None:
    """End what lasted through this round and, on leaving the fight, what does not outlast it."""
    for id_, timer in scene[who].timers.items():
        span, name = scene.rules.span(timer.condition), timer.condition.name
        if timer.through <= scene.round or (leaving and not (span and span.outlasts)):
            scene.put(who, id_, None, f"{name} ran out")
            scene.tell(f"{scene[who].name}: {name} runs out", who, private=True)


def in_force(scene: Scene, who: str) -> Iterator[tuple[ConditionLine, int | None]]:
    """Each of a combatant's conditions, with the last round of one that is counted."""
    for id_, condition in scene.state(who).conditions.items():
        timer = scene[who].timers.get(id_)
        yield ConditionLine(scene.game.rulebook, id_, condition), timer.through if timer else None


class Impose(Move):
    key, label, verb, when = "effect", "Effect", "Start it", "dm"
    summary = "A bonus, a penalty or a reminder that runs out by itself."

    def inputs(self) -> list[Input]:
        names = [*self.scene.rules.effect_targets, REMINDER]
        return [
            Input("name", "Name", "line", help="Such as Dazed"),
            Input.choice("on", "On", {name: name for name in names}, names[0]),
            Input("amount", "Bonus or penalty", "number", 0, "Such as −2", low=-99, high=99),
            Input("rounds", "Rounds", "number", 1, "Counting this one", low=1, high=MAX_ROUNDS),
            Input("everyone", "For everyone on their side", "switch"),
        ]

    def _condition(self, answers: Answers) -> Condition:
        targets, amount = self.scene.rules.effect_targets.get(answers["on"]), answers["amount"]
        if not answers["name"]:
            raise Refusal("Give it a name.", field="name")
        if targets and not amount:
            raise Refusal("Say by how much.", field="amount")
        if amount and not targets:
            raise Refusal("Choose what the number acts on.", field="on")
        return Condition(
            name=answers["name"],
            effects=tuple(Effect(targets=(target,), amount=amount) for target in targets or ()),
            lasts=rounds(answers["rounds"]),
            ends=self.scene.today + 1,
        )

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        scene, condition = self.scene, self._condition(answers)
        side = [who for who in scene.present if scene[who].side == self.actor.side]
        does = f"{signed(answers['amount'])} to {answers['on']} " if condition.effects else ""
        told = f"{does}for {condition.lasts}"
        for who in side if answers["everyone"] else [self.who]:
            id_ = scene.new_id(who, IMPOSED)
            scene.put(who, id_, condition, f"{condition.name}: {told}")
            scene.time(who, id_, scene.round + answers["rounds"] - 1)
            scene.tell(f"{scene[who].name}: {condition.name}", who, figures=told, private=True)


class Lift(Move):
    key, label, verb, when = "lift", "End a condition", "End it", "dm"

    def inputs(self) -> list[Input]:
        lines = (line for line, _ in in_force(self.scene, self.who))
        names = {
            line.id: line.condition.name + (f" ({line.effect})" if line.effect else "")
            for line in lines
        }
        return [Input.choice("condition", "Which", names)]

    def make(self, answers: Answers, target: str, dice: Dice) -> None:
        name = self.scene.state(self.who).conditions[answers["condition"]].name
        self.scene.put(self.who, answers["condition"], None, f"Ended {name}")
        self.scene.tell(f"{self.actor.name}: {name} ends", self.who, private=True)
