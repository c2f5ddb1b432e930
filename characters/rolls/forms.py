"""A form made from whatever the game wants to know before a roll."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms import BoundField
from django.http import QueryDict

from campaign.forms import ActionForm, LineField
from campaign.models import Member
from characters import access
from characters.models import Character, Status
from characters.questions import field_for
from rules.checks import Attempt, Check, Question


class RollForm(ActionForm):
    note = LineField(label="What for?", required=False)

    def __init__(
        self, data: QueryDict | None, member: Member, character: Character, attempt: Attempt
    ) -> None:
        super().__init__(data)
        self.character, self.system = character, member.campaign.system
        self.offer = self.system.offer(character.contestant, attempt.what, opposed=attempt.opposed)
        self.fields |= {question.key: field_for(question) for question in self.offer.questions}
        self.asked = attempt.but(opposed=self.offer.opposed)
        self.opposition: list[Question] = []
        if self.offer.opposed:
            others = access.known_characters(member).exclude(pk=character.pk)
            self.fields["opponent"] = forms.ModelChoiceField(
                others.filter(status=Status.PLAYING),
                label="Against",
                required=False,
                empty_label="Someone without a sheet",
            )
            self._ask_about_the_opponent(member)

    def _ask_about_the_opponent(self, member: Member) -> None:
        """These questions depend on other answers, so those are read ahead of validation."""
        opponent = self._early("opponent")
        if not opponent:
            return
        chosen = {q.key: self._early(q.key) for q in self.offer.questions if q.choices}
        attempt = self.asked.but(answers={key: answer for key, answer in chosen.items() if answer})
        known = opponent.contestant if access.can_read(member, opponent) else None
        self.opposition = self.system.opposition(self.character.contestant, attempt, known)
        self.fields |= {question.key: field_for(question) for question in self.opposition}

    def _early(self, name: str) -> Any:
        with suppress(ValidationError):
            return self.fields[name].clean(self[name].data)

    def their_switches(self) -> list[BoundField]:
        return [self[question.key] for question in self.opposition]

    def questions(self) -> list[tuple[Question, BoundField]]:
        return [(question, self[question.key]) for question in self.offer.questions]

    def clean(self) -> None:
        """A blank number is 0 only where that is its default; elsewhere it is a slip."""
        asked_about = ("", "character" if self.opponent else "stranger")
        for question in self.offer.questions:
            if question.about not in asked_about:
                self.errors.pop(question.key, None)
                self.cleaned_data.pop(question.key, None)
            elif question.default and self.cleaned_data.get(question.key, 0) is None:
                self.add_error(question.key, "Give a number.")

    @property
    def opponent(self) -> Character | None:
        return self.cleaned_data.get("opponent") if self.is_bound else None

    @property
    def attempt(self) -> Attempt:
        data = self.cleaned_data if self.is_bound else {}
        asked = (*self.offer.questions, *self.opposition)
        given = {question.key: data.get(question.key) for question in asked}
        return self.asked.but(answers={k: v for k, v in given.items() if v not in (None, "")})

    def check(self) -> Check:
        against = self.opponent.contestant if self.opponent else None
        return self.system.check(self.character.contestant, self.attempt, against)
