"""What is done to a body from its sheet."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.character.figures import Figures
from rules.errors import Refusal
from rules.operations.inputs import Input, Option
from rules.operations.operation import Context, Operation, SheetChange, SheetOperation
from rules.systems.the_game.body.amounts import HOUR, duration, sentences
from rules.systems.the_game.body.body import REST_A_PENALTY, Body
from rules.systems.the_game.body.vitals import Status
from rules.values import counted

MOST = 999
KINDS = (
    Option("stamina", "Stamina damage"),
    Option("critical", "Critical damage", "Comes off Stamina too"),
)
Change = Callable[[Body, Context], tuple[str, str]]
"""Changes a body, and gives the summary and the detail of its line in the history."""


def _number(
    key: str,
    label: str,
    default: int | None = None,
    high: int = MOST,
    *,
    low: int = 0,
    required: bool = True,
    hint: str = "",
) -> Input:
    return Input(key, label, "number", default, hint, low=low, high=high, required=required)


def _bonus(each: str, initial: int | None = None) -> Input:
    about = f"More points for each {each}, from a skill or a spell."
    return _number("bonus", "Healing bonus", initial, 99, required=False, hint=about)


class BodyOperations:
    def __init__(self, figures: Figures) -> None:
        self.figures, self.body = figures, Body(figures)

    def _operation(
        self, key: str, label: str, change: Change, inputs: Sequence[Input] = (), **more: Any
    ) -> SheetOperation:
        def effect(context: Context) -> SheetChange:
            body = Body(self.figures)
            summary, detail = change(body, context)
            return SheetChange(summary, detail, body.state)

        return Operation(f"body-{key}", label, effect, inputs, **more)

    def damage(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            amount = context.answers["amount"]
            critical = body.is_critical(critical=context.answers.get("kind") == "critical")
            told = body.hurt(amount, context.dice, critical=critical)
            return f"Took {amount} {'Critical' if critical else 'Stamina'} damage", told

        inputs = [_number("amount", "Points", low=1)]
        if not self.body.is_critical(critical=False):
            inputs.append(Input("kind", "Kind", "choice", "stamina", options=KINDS))
        warnings = {
            Status.UNCONSCIOUS: "All damage to someone unconscious is Critical.",
            Status.COMATOSE: "Any damage to someone in a coma kills them.",
        }
        status, intro = self.body.status, f"{self.body.standing}."
        return self._operation(
            "damage",
            "Take damage",
            change,
            inputs,
            intro=intro,
            button="Take it",
            warning=warnings.get(status, ""),
            quote=status.value,
        )

    def rest(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            given = context.answers
            if not (minutes := (given["hours"] or 0) * HOUR + (given["minutes"] or 0)):
                raise Refusal("Say for how long.", field="hours")
            return f"Rested for {duration(minutes)}", body.rest(
                minutes, context.dice, given["bonus"] or 0
            )

        body = self.body
        needed = 0 if body.is_winded else body.count("activity_penalties") * REST_A_PENALTY
        hours, minutes = divmod(min(needed, 24 * HOUR) or HOUR, HOUR)
        inputs = [
            _number("hours", "Hours", hours, 24, required=False),
            _number("minutes", "Minutes", minutes, required=False),
            _bonus("hour"),
        ]
        intro = (
            f"Each whole hour heals {body.resting_rate()} Stamina, and every {REST_A_PENALTY} "
            "minutes take off an Activity Penalty."
        )
        return self._operation("rest", "Rest", change, inputs, intro=intro, button="Rest")

    def sleep(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            hours, bonus = context.answers["hours"], context.answers["bonus"] or 0
            return f"Slept for {counted(hours, 'hour')}", body.sleep(hours, context.dice, bonus)

        body = self.body
        usual = min(24, -(-body.optimum // HOUR))
        inputs = [_number("hours", "Hours", usual, 24, low=1), _bonus("hour")]
        intro = (
            f"Each whole hour heals {body.sleeping_rate()} Stamina, up to the optimum of "
            f"{duration(body.optimum)}. When the DM moves the date, the night’s sleep is included."
        )
        return self._operation("sleep", "Sleep", change, inputs, intro=intro, button="Sleep")

    def heal(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            stamina, critical = (context.answers[key] or 0 for key in ("stamina", "critical"))
            if not (stamina or critical):
                raise Refusal("Say how many points are restored.", field="stamina")
            body.heal(stamina=stamina, critical=critical)
            return "Was healed", sentences(body.standing)

        inputs = [
            _number("stamina", "Stamina", required=False),
            _number("critical", "Critical Hit Points", required=False),
        ]
        intro = f"Points that a skill, a potion or a spell restores at once. {self.body.standing}."
        return self._operation("heal", "Heal", change, inputs, intro=intro, button="Heal")

    def restore(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            body.treat(context.answers["critical"])
            return "Was treated", "Revives on a successful System Shock check."

        inputs = [_number("critical", "Critical Hit Points restored", 1, low=1)]
        intro = "For a potion or a spell. The points count once System Shock has been resisted."
        return self._operation(
            "restore", "Treat", change, inputs, intro=intro, button="Treat", dm_only=True
        )

    def linger(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            hours = min(context.answers["hours"], body.count("coma_hours"))
            return f"Lay in a coma for {counted(hours, 'hour')}", body.linger(hours)

        left = self.body.time_left
        return self._operation(
            "linger",
            "Hours pass",
            change,
            [_number("hours", "Hours", 1, low=1)],
            button="Let them pass",
            warning=f"The coma kills in {left}.",
            quote=left,
            dm_only=True,
        )

    def take_to_bed(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            body.take_to_bed(context.answers["bonus"] or 0)
            return "Began a complete rest", f"Each whole week heals {body.weekly_rate}."

        points = counted(self.body.weekly_rate, "Critical Hit Point")
        intro = (
            f"As the days pass, each whole week heals {points}. "
            "Getting up, hard work, a fight or any damage loses the week that has been started."
        )
        return self._operation(
            "bed", "Complete rest", change, [_bonus("week")], intro=intro, button="Begin it"
        )

    def get_up(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            return "Got up", body.get_up()

        days = self.body.count("days_rested")
        lost = f"The {counted(days, 'day')} of this week will count for nothing." if days else ""
        intro = "Critical Hit Points stop healing."
        return self._operation(
            "get-up", "Get up", change, intro=intro, warning=lost, button="Get up"
        )

    def stay_up(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            spent = body.stay_up(context.answers["hours"] * HOUR)
            body.keep(hours_slept=0)
            return f"Stayed up for {duration(spent)}", sentences(
                f"Awake for {duration(body.awake)}",
                body.fatigue_at(body.awake).name,
                "From here on, staying awake takes a check" if body.next_check else "",
            )

        day = self.body.waking_day // HOUR
        intro = (
            f"Awake for {duration(self.body.awake)}. Past {day} hours every roll is at −1. Past "
            f"{2 * day} it is −5, with a check each hour, and past {3 * day} it is −10, with a "
            "check every 10 minutes."
        )
        inputs = [_number("hours", "More hours", 1, low=1)]
        return self._operation(
            "awake",
            "Add hours",
            change,
            inputs,
            title="Hours awake",
            intro=intro,
            button="Add them",
        )

    def correct(self) -> SheetOperation:
        def change(body: Body, context: Context) -> tuple[str, str]:
            given, coma = context.answers, ""
            if (given["stamina"], given["critical"]) != (body.stamina, body.critical):
                coma = body.set_points(given["stamina"], given["critical"], context.dice)
            if given["awake"] != body.awake // HOUR:
                body.keep(minutes_awake=given["awake"] * HOUR)
            body.keep(activity_penalties=given["penalties"], alcohol=given["alcohol"])
            return "Corrected by the DM", sentences(body.standing, body.status.value, coma)

        body = self.body
        inputs = [
            _number("stamina", "Stamina left", body.stamina, body.full_stamina),
            _number("critical", "Critical left", body.critical, body.full_critical, low=-MOST),
            _number("awake", "Hours awake", body.awake // HOUR),
            _number("penalties", "Activity Penalties", body.count("activity_penalties")),
            _number("alcohol", "Minus for alcohol", body.count("alcohol")),
        ]
        intro = "No Stamina is unconscious. No Critical Hit Points is a coma, and fewer is death."
        quote = " ".join(str(question.default) for question in inputs)
        return self._operation(
            "correct",
            "Correct",
            change,
            inputs,
            title="Correct the numbers",
            intro=intro,
            quote=quote,
            dm_only=True,
        )
