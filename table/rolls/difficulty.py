"""The chance at each difficulty that a roller can choose, against a known or guessed opponent."""

from contextlib import suppress

from characters import access
from rules.checks.rolls import Dilemma
from rules.errors import Refusal
from rules.operations.inputs import Input
from table.checks.chart import DifficultyChart, DifficultyChoice, GuessForm
from table.rolls.forms import RollForm


def difficulty_choice(form: RollForm) -> DifficultyChoice | None:
    """None if the roll has no difficulty to choose."""
    choice = next((question for question in form.offer.inputs if question.depends_on), None)
    if not choice:
        return None
    field_id = form[choice.key].auto_id
    if not form.opponent:
        sound = form.errors.keys().isdisjoint(choice.depends_on)
        dilemma = _against_a_stranger(form, {}) if sound else None
        return DifficultyChoice(field_id, _chart(form, choice, dilemma))
    inputs = [question for question in form.offer.inputs if question.key in choice.depends_on]
    sheet = _against_the_sheet(form)
    start = sheet.opponent if sheet else {asked.key: int(asked.default) for asked in inputs}
    guess = GuessForm(form.data, inputs, form.opponent, start)
    if sheet and guess.numbers == start:
        return DifficultyChoice(
            field_id, _chart(form, choice, sheet), form.opponent, guess, from_sheet=True
        )
    dilemma = _against_a_stranger(form, guess.numbers) if guess.numbers else None
    return DifficultyChoice(field_id, _chart(form, choice, dilemma), form.opponent, guess)


def _chart(form: RollForm, choice: Input, dilemma: Dilemma | None) -> DifficultyChart | None:
    answer = int(choice.answer_in(form.attempt.answers))
    chosen = None if choice.key in form.errors else answer
    return DifficultyChart(dilemma.chances(), chosen) if dilemma else None


def _against_the_sheet(form: RollForm) -> Dilemma | None:
    """Odds from the opponent's sheet, if readable. It has more than a guess does, such as luck."""
    with suppress(Refusal):
        if form.opponent and access.can_read(form.member, form.opponent):
            return form.check().odds().dilemma
    return None


def _against_a_stranger(form: RollForm, numbers: dict[str, int]) -> Dilemma | None:
    """Odds from typed numbers alone. No opponent is passed, so no hidden sheet affects them."""
    attempt = form.attempt.but(answers=form.attempt.answers | numbers)
    with suppress(Refusal):
        return form.system.check(form.character.as_actor, attempt, None).odds().dilemma
    return None
