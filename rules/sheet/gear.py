"""Items with numbers typed in from the game's tables: weapons, shields, armour."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.character.state import Item, State
from rules.checks.rolls import Answer, Question
from rules.errors import Refusal
from rules.names import Index, either

DICE = re.compile(r"(?P<dice>(?:[1-9]\d?)?d[1-9]\d{0,2})(?P<bonus>[-+]\d{1,3})?")


@dataclass(frozen=True, slots=True)
class GearKind:
    key: str
    name: str
    stowed: str
    """What to call one that is not in use."""
    questions: tuple[Question, ...]
    """An answer in text is one of the question's choices or, if it has none, dice."""
    one_at_a_time: bool = False
    """Whether one that is known only by its name starts put away, while another is in use."""

    def put_in(self, state: State, id_: str, item: Item) -> State:
        """Replace a plain item with one of this kind."""
        has_one = any(each.kind == self.key and not each.stowed for each in state.items.values())
        return state.put("items", id_, item.but(stowed=self.one_at_a_time and has_one))

    def answers(self, item: Item) -> dict[str, Answer]:
        return {q.key: item.gear.get(q.key, q.default) for q in self.questions}

    def checked(self, typed: Mapping[str, Answer]) -> dict[str, Answer]:
        """Answers as an item keeps them: tidied, and without those that are the default."""
        questions = {question.key: question for question in self.questions}
        if unknown := typed.keys() - questions.keys():
            raise Refusal(
                f"{self.name} has no {either(sorted(unknown))}. It can have {either(questions)}."
            )
        answers = {key: checked(questions[key], answer) for key, answer in typed.items()}
        return {key: answer for key, answer in answers.items() if answer != questions[key].default}


def checked(question: Question, answer: Answer) -> Answer:
    if type(answer) is not type(question.default):
        wanted = {bool: "true or false", int: "a whole number", str: "text"}
        raise Refusal(f"{question.label} should be {wanted[type(question.default)]}.")
    if isinstance(answer, str):
        return _chosen(question, answer) if question.choices else _dice(question, answer)
    if not isinstance(answer, bool) and not question.low <= answer <= question.high:
        raise Refusal(f"{question.label} must be from {question.low} to {question.high}.")
    return answer


def _chosen(question: Question, answer: str) -> str:
    known = Index[str](question.label.lower())
    for group in question.choices.values():
        for key, label in group.items():
            known.add(key, label, [key])
    return known.find(answer)


def _dice(question: Question, answer: str) -> str:
    tidy = "".join(answer.split()).lower().replace("−", "-")
    if tidy and not DICE.fullmatch(tidy):
        raise Refusal(f"Write {question.label.lower()} as dice, such as d8 or 2d6+1.")
    return tidy


def split_dice(text: str) -> tuple[str, int]:
    """`2d6+1` as its dice and its bonus."""
    found = DICE.fullmatch(text)
    return (found["dice"], int(found["bonus"] or 0)) if found else ("", 0)
