"""The chance of every difficulty that a roller might choose, against their idea of the opponent."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms

from characters import access
from characters.models import Character
from characters.questions import field_for
from rules.checks.rolls import Dilemma, Question
from rules.errors import Refusal
from table.rolls.chart import Chart
from table.rolls.forms import RollForm


class GuessForm(forms.Form):
    """It changes the chart and never the roll, so its errors do not stop the dice."""

    prefix = "guess"
    about = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self,
        data: Mapping[str, Any],
        questions: list[Question],
        opponent: Character,
        start: dict[str, int],
    ) -> None:
        """A guess lasts while it is about the same opponent, with the same numbers to `start`."""
        about = f"{opponent.pk}:{','.join(map(str, start.values()))}"
        kept = data.get("guess-about") == about
        super().__init__(data if kept else None, initial={"about": about, **start})
        self.start = start
        for question in questions:
            self.fields[question.key] = field_for(question)

    @property
    def numbers(self) -> dict[str, int] | None:
        if not self.is_bound:
            return self.start
        typed = {key: self.cleaned_data[key] for key in self.start} if self.is_valid() else {}
        return typed if typed and None not in typed.values() else None


@dataclass(frozen=True, slots=True)
class Puzzle:
    field_id: str
    """Of the field that takes the chosen difficulty."""
    chart: Chart | None
    opponent: Character | None = None
    guess: GuessForm | None = None
    """Only against a character: someone without a sheet is a guess already."""
    from_sheet: bool = False


def puzzle(form: RollForm) -> Puzzle | None:
    """None if the roll has no difficulty to choose."""
    choice = next((question for question in form.offer.questions if question.depends_on), None)
    if not choice:
        return None
    field_id = form[choice.key].auto_id
    if not form.opponent:
        sound = form.errors.keys().isdisjoint(choice.depends_on)
        dilemma = _against_a_stranger(form, {}) if sound else None
        return Puzzle(field_id, _chart(form, choice, dilemma))
    questions = [question for question in form.offer.questions if question.key in choice.depends_on]
    sheet = _against_the_sheet(form)
    start = sheet.opponent if sheet else {asked.key: int(asked.default) for asked in questions}
    guess = GuessForm(form.data, questions, form.opponent, start)
    if sheet and guess.numbers == start:
        return Puzzle(field_id, _chart(form, choice, sheet), form.opponent, guess, from_sheet=True)
    dilemma = _against_a_stranger(form, guess.numbers) if guess.numbers else None
    return Puzzle(field_id, _chart(form, choice, dilemma), form.opponent, guess)


def _chart(form: RollForm, choice: Question, dilemma: Dilemma | None) -> Chart | None:
    answer = int(form.attempt.answers.get(choice.key, choice.default))
    chosen = None if choice.key in form.errors else answer
    return Chart(dilemma.chances(), chosen) if dilemma else None


def _against_the_sheet(form: RollForm) -> Dilemma | None:
    """It knows more than a guess can say, such as an opponent's luck."""
    with suppress(Refusal):
        if form.opponent and access.can_read(form.member, form.opponent):
            return form.check().odds().dilemma
    return None


def _against_a_stranger(form: RollForm, numbers: dict[str, int]) -> Dilemma | None:
    """The game is given no opponent, so nothing of a hidden sheet can get into the chart."""
    attempt = form.attempt.but(answers=form.attempt.answers | numbers)
    with suppress(Refusal):
        return form.system.check(form.character.contestant, attempt, None).odds().dilemma
    return None
