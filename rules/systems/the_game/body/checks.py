"""The rolls that a body calls for. All but a doctor's are Resist Poison/System Shock checks."""

from abc import abstractmethod
from dataclasses import replace

from rules.character.changes import Difference
from rules.character.figures import Figures
from rules.checks.plain import Rolled
from rules.checks.procedure import MODIFIER, Procedure, situations_in, typed
from rules.checks.rolls import Actor, Attempt, Check, Outcome
from rules.checks.under import Result
from rules.errors import Refusal
from rules.operations.inputs import Input
from rules.systems.the_game import d20
from rules.systems.the_game.body.amounts import activity_penalties, duration, sentences
from rules.systems.the_game.body.body import Body
from rules.systems.the_game.body.vitals import Status

SHOCK = "stat:resist_poison"
DOCTOR = "doctor"


def require_able(actor: Actor, what: str) -> None:
    """Only those who are awake can roll, but all the living resist System Shock."""
    status = Status.among(actor.state.conditions)
    involuntary = status != Status.DEAD and what in (SHOCK, Revival.what)
    if status != Status.AWAKE and not involuntary:
        raise Refusal(f"{actor.name} is {status.value.lower()}.")


class Shock(Procedure):
    """A System Shock check whose result changes the body that makes it."""

    what: str

    def __init__(self, figures: Figures, actor: Actor) -> None:
        super().__init__(figures, actor)
        self.body = Body(figures)

    def as_rolled(self) -> Figures:
        return self.figures

    @abstractmethod
    def follow(self, body: Body, attempt: Attempt, *, resisted: bool) -> str: ...

    def inputs(self) -> list[Input]:
        return [MODIFIER, *Rolled(self.figures, SHOCK).switches]

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        self.require_possible()

        def sequel(outcome: Outcome, result: Result) -> Outcome:
            body = Body(self.figures)
            told = self.follow(body, attempt, resisted=result.passed)
            difference = Difference.between(self.figures.state, body.state)
            news = {"title": self.title, "consequences": (told,), "difference": difference}
            return outcome.model_copy(update=news)

        situations = situations_in(attempt.answers)
        check = d20.resistance_check(
            self.as_rolled(),
            self.actor.name,
            "poison",
            typed(attempt.answers),
            situations=situations,
        )
        return replace(check, sequel=sequel)


class RestCheck(Shock):
    what, title = "body:activity", "Activity Rest Check"
    summary = "A failure adds an Activity Penalty. A quarter of an hour’s rest takes one off."

    def _levels(self) -> dict[str, tuple[str, str]]:
        rows = self.body.book.charts["activity_limits"].rows
        return {row.key: (row.name, duration(max(1, row.number))) for row in rows}

    def inputs(self) -> list[Input]:
        levels = {key: f"{name}: every {time}" for key, (name, time) in self._levels().items()}
        return [Input.choice("level", "Activity", levels), *super().inputs()]

    def follow(self, body: Body, attempt: Attempt, *, resisted: bool) -> str:
        levels = self._levels()
        name, time = levels.get(str(attempt.answers.get("level"))) or next(iter(levels.values()))
        told = "Goes on without a pause"
        if not resisted:
            penalties = body.count("activity_penalties") + 1
            body.keep(activity_penalties=penalties)
            told = f"Now has {activity_penalties(penalties)}"
        return sentences(told, f"{name} activity calls for the next check in {time}", body.get_up())


class Drink(Shock):
    what, title = "body:drink", "Resist alcohol"
    summary = "Each failure is −1 on all rolls, this one too. The DM says how often to check."

    def follow(self, body: Body, attempt: Attempt, *, resisted: bool) -> str:
        if resisted:
            return "Holds their drink."
        body.keep(alcohol=body.count("alcohol") + 1)
        return f"Alcohol is now −{body.count('alcohol')} on all rolls."


class StayAwake(Shock):
    what, title = "body:stay-awake", "Stay awake"

    def __init__(self, figures: Figures, actor: Actor) -> None:
        super().__init__(figures, actor)
        awake, more = duration(self.body.awake), duration(self.body.next_check)
        self.summary = f"Awake for {awake}. A success wins {more} more, and a failure is sleep."

    def require_possible(self) -> None:
        if not self.body.next_check:
            raise Refusal(f"{self.actor.name} can still stay awake without a check.")

    def as_rolled(self) -> Figures:
        """The figures with the fatigue of the extra time awake that this check is for."""
        later = Body(self.figures)
        later.keep(minutes_awake=later.awake + later.next_check)
        return self.figures.of(later.state)

    def follow(self, body: Body, attempt: Attempt, *, resisted: bool) -> str:
        if not resisted:
            body.become(Status.ASLEEP)
            exhausted = body.awake >= 3 * body.waking_day
            return "Collapses from exhaustion." if exhausted else "Falls asleep."
        body.keep(minutes_awake=body.awake + body.next_check)
        return f"Has been awake for {duration(body.awake)}."


class Revival(Shock):
    what, title = "body:revival", "System Shock, to revive"
    summary = "A success ends the coma. A failure wastes the treatment."

    def require_possible(self) -> None:
        if self.body.status != Status.COMATOSE:
            raise Refusal(f"{self.actor.name} is not in a coma.")
        if not self.body.count("treatment"):
            raise Refusal(f"{self.actor.name} needs treatment first.")

    def follow(self, body: Body, attempt: Attempt, *, resisted: bool) -> str:
        return body.revive(resisted=resisted)


class Treatment(Procedure):
    """A doctor's Special Success earns a comatose patient a System Shock check."""

    what, title = "body:treat", "Treat a coma"
    summary = "It takes a Special Success. The patient must then resist System Shock."
    opposed, against, resisted = True, "Patient", False

    def require_possible(self) -> None:
        Rolled(self.figures, f"skill:{DOCTOR}").rating()

    def inputs(self) -> list[Input]:
        return [MODIFIER, *Rolled(self.figures, f"skill:{DOCTOR}").switches]

    def _treated(self, patient: Actor) -> Difference:
        body = Body(self.figures.of(patient.state))
        if body.status != Status.COMATOSE:
            raise Refusal(f"{patient.name} is not in a coma.")
        if body.count("treatment"):
            raise Refusal(f"{patient.name} has been treated, and must now resist System Shock.")
        body.treat(1)
        return Difference.between(patient.state, body.state)

    def check(self, attempt: Attempt, opponent: Actor | None) -> Check:
        if opponent is None:
            raise Refusal("Choose the patient. For someone without a sheet, roll Doctor itself.")
        treated, situations = self._treated(opponent), situations_in(attempt.answers)
        doctor = d20.skill_check(
            self.figures, self.actor.name, DOCTOR, typed(attempt.answers), situations=situations
        )
        margin = self.figures.rulebook.part("A Special Success", "special_success")
        special = doctor.rating.plus(replace(margin, amount=-margin.amount))
        patient = opponent.name

        def sequel(outcome: Outcome, result: Result) -> Outcome:
            news: dict[str, object] = {"consequences": (f"{patient} stays in the coma.",)}
            if result.passed:
                told = f"{patient} revives, if they now resist System Shock."
                news |= {"headline": "Special Success", "consequences": (told,), "theirs": treated}
            return outcome.model_copy(update={"title": self.title, **news})

        # An ordinary success does nothing here, so the score and the odds are a Special Success's.
        return d20.D20(replace(doctor.test, target=special), doctor.fumble_range, sequel=sequel)
