"""The terms of the learning roll for one character. The game's text gives none of them."""

from rules.character.figures import Figures
from rules.expressions import formulas
from rules.values import Part, Value


class LearningRoll:
    def __init__(self, figures: Figures) -> None:
        book, totals = figures.rulebook, figures.totals
        self._figures, self._base = figures, book.settings["learning_base"]
        self.base = formulas.evaluate(str(self._base.value), totals)
        """What one hour alone must be rolled under, and the save against losing points too."""
        self.sides = book.number("learning_die")
        self.per_hour = book.number("learning_per_hour")
        self.per_lead = book.number("learning_per_lead")
        self.doubles_on = book.number("learning_doubles_on") + totals["double_point_range"]
        self.slips_on = self.sides - totals["skill_loss_range"]
        self.forgotten_die = book.number("forgotten_die")

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def points(self, face: int, target: int) -> int:
        if face == self.sides:
            return 0
        return 2 if face <= self.doubles_on else int(face <= target)

    def explained(self, hours: int, trainer: str, lead: int) -> Value:
        settings = self._figures.rulebook.settings
        more = Part("Hours after the first", max(0, hours - 1) * self.per_hour)
        taught = Part(f"Trained by {trainer}", lead * self.per_lead)
        return self._figures.worked_out(str(self._base.value), self._base.rule()).plus(
            more.under(settings["learning_per_hour"].rule()),
            taught.under(settings["learning_per_lead"].rule()),
        )
