"""First Aid, on oneself or a patient: the margin is the percentage of an injury that it heals."""

from collections.abc import Iterable
from dataclasses import replace

from rules.checks.rolls import Actor, Attempt
from rules.errors import Refusal
from rules.operations.inputs import Answers, Input
from rules.systems.percentile.injuries import MOST_DAMAGE, Injury, injuries
from rules.systems.percentile.rolling.check import Ending
from rules.systems.percentile.rolling.procedure import SkillTest
from rules.systems.percentile.rolling.roller import Roller
from rules.systems.percentile.rolling.terms import Factor, ForTheResult
from rules.values import Part

INJURY = "injury"
DAMAGE = Input(
    "damage", "Damage taken", "number", 0, "If it is not on a sheet", low=0, high=MOST_DAMAGE
)


class FirstAid(SkillTest):
    against = "Patient"
    resisted = False

    def _treatable(self, patient: Actor) -> list[Injury]:
        """Today's injuries. Tenday counts only days, so the DM judges the ten-minute limit."""
        once, today = self.book.is_on("first_aid_once"), self.actor.today
        fresh = (injury for injury in injuries(patient.state) if injury.day == today)
        return [injury for injury in fresh if not (once and injury.treated)]

    def _which(self, patient: Actor) -> list[Input]:
        names = {each.id: f"{each.name}: {each.damage} damage" for each in self._treatable(patient)}
        return [Input.choice(INJURY, "Injury", names)] if names else []

    def asks(self, *, opposed: bool) -> list[Factor]:
        if opposed:
            return [ForTheResult(replace(DAMAGE, about="stranger"))]
        return [ForTheResult(question) for question in self._which(self.actor) or [DAMAGE]]

    def opposition(self, attempt: Attempt, opponent: Actor | None) -> list[Input]:
        return self._which(opponent) if opponent else []

    def _injury(self, patient: Actor, answers: Answers) -> Injury | None:
        """The chosen injury, or by default the latest."""
        treatable = self._treatable(patient)
        return next((each for each in treatable if answers.get(INJURY, each.id) == each.id), None)

    def modifiers(self, answers: Answers, other: Roller | None) -> Iterable[Part]:
        patient = other.who if other else self.actor
        if (other or INJURY in answers) and not self._injury(patient, answers):
            raise Refusal(f"{patient.name} has no fresh injury that First Aid can still treat.")
        return ()

    def conclude(self, end: Ending) -> None:
        share, patient = min(end.margin, 100), end.other or end.actor
        has_sheet = end.other or INJURY in end.answers
        injury = self._injury(patient.who, end.answers) if has_sheet else None
        damage = injury.damage if injury else end.answers.get(DAMAGE.key, 0)
        healed, telling = damage * share // 100, end.other is not None
        if injury:
            patient.state = injury.but(treated=True).healed(patient.state, healed)
        if not end.won:
            end.headline = "Nothing healed"
        elif not damage:
            end.headline = f"{share}% of the damage healed"
        else:
            end.announce(f"{healed} damage healed", telling=telling)
            end.say(f"{share}% of {damage}, which leaves {damage - healed}.", telling=telling)
