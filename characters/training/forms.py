from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm, LineField, NumberField
from campaign.models import Member
from characters import access
from characters.fields import MoneyField, as_field_errors
from characters.models import Character, Status
from characters.questions import field_for
from characters.training.plans import plan_of, skill_of, version
from rules.checks import Answer
from rules.downtime import Lesson, Trainer
from rules.rulebook import SkillRef
from rules.state import MAX_LEVEL

HOURS_A_DAY = 24
KEYPAD = forms.NumberInput({"inputmode": "numeric"})
UNSEEN = "unseen"
"""Stands for a trainer whom the DM chose, and whom the player does not know."""
TRAINER_FIELDS = {"alone": (), "character": ("character",), "hired": ("name", "level", "fee")}


class LessonForm(ActionForm):
    """A new lesson, or a change to `before`, whose skill then stays."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    skill = LineField(
        widget=forms.TextInput(
            {"list": "skill-names", "autocomplete": "off", "placeholder": "Type to search"}
        )
    )
    hours = NumberField(1, HOURS_A_DAY, label="Hours a day", widget=KEYPAD)
    target = NumberField(0, MAX_LEVEL, label="Stop at level", required=False, widget=KEYPAD)
    trainer = forms.ChoiceField(
        choices={"alone": "Alone", "character": "A character", "hired": "A hired trainer"},
        initial="alone",
        widget=forms.RadioSelect,
    )
    name = LineField(label="Trainer’s name", required=False)
    level = NumberField(1, MAX_LEVEL, label="Their level", required=False, widget=KEYPAD)
    fee = MoneyField(label="Fee a day", required=False)

    def __init__(
        self,
        data: QueryDict | None,
        member: Member,
        character: Character,
        before: Lesson | None = None,
    ) -> None:
        super().__init__(data)
        self.rulebook, self.before = member.campaign.system.rulebook, before
        self.pupil = character
        others = access.known_characters(member).filter(status=Status.PLAYING)
        names = others.exclude(pk=character.pk).values_list("pk", "name")
        choices = {"": "Choose…"} | {str(pk): name for pk, name in names}
        if before:
            del self.fields["skill"]
            self.initial = {"seen": version(before), "hours": before.hours, "target": before.target}
        if before and (trainer := before.trainer):
            self.initial.update(self._initial_for(trainer, choices))
        if self.initial.get("character") == UNSEEN:
            choices[UNSEEN] = "The same trainer as before"
        self.fields["character"] = forms.ChoiceField(
            label="Who teaches",
            choices=choices,
            required=False,
            help_text="The lesson takes their hours too.",
        )

    @staticmethod
    def _initial_for(trainer: Trainer, choices: dict[str, str]) -> dict[str, Any]:
        if trainer.character is None:
            fee = f"{trainer.fee // 100}.{trainer.fee % 100:02}".removesuffix(".00")
            return {"trainer": "hired", "name": trainer.name, "level": trainer.level, "fee": fee}
        chosen = str(trainer.character)
        return {"trainer": "character", "character": chosen if chosen in choices else UNSEEN}

    def skill_names(self) -> list[str]:
        """Those on the sheet come first."""
        names = [line.ref.name for line in self.pupil.sheet.skills]
        for skill in sorted(self.rulebook.skills.values(), key=lambda skill: skill.name):
            subjects = skill.subject.suggestions if skill.subject else ()
            names += [SkillRef(skill, subject).name for subject in ("", *subjects)]
        return list(dict.fromkeys(names))

    def sections(self) -> list[tuple[Any, list[forms.BoundField]]]:
        """Each kind of trainer's radio button, with the fields that it needs."""
        return [
            (radio, [self[name] for name in names])
            for radio, names in zip(self["trainer"], TRAINER_FIELDS.values(), strict=True)
        ]

    def clean_skill(self) -> SkillRef:
        with as_field_errors():
            return self.rulebook.find_skill(self.cleaned_data["skill"])

    def clean(self) -> None:
        """The fields of the other kinds of trainer are out of sight, and so do not count."""
        data = self.cleaned_data
        kind = data.get("trainer")
        for other in TRAINER_FIELDS.keys() - {kind}:
            for name in TRAINER_FIELDS[other]:
                self.errors.pop(name, None)
        if kind == "character" and data.get("character") == "":
            self.add_error("character", "Choose who teaches.")
        if kind == "hired" and data.get("level", 0) is None:
            self.add_error("level", "Give the trainer’s level in the skill.")
        if kind == "hired" and data.get("fee", 0) < 0:
            self.add_error("fee", "A fee cannot be below 0.")

    def _trainer(self) -> Trainer | None:
        data = self.cleaned_data
        match data["trainer"]:
            case "hired":
                return Trainer(name=data["name"], level=data["level"], fee=data["fee"])
            case "character" if self.before and data["character"] == UNSEEN:
                return self.before.trainer
            case "character":
                return Trainer(character=int(data["character"]))
        return None

    @property
    def ref(self) -> SkillRef:
        return skill_of(self.rulebook, self.before) if self.before else self.cleaned_data["skill"]

    @property
    def lesson(self) -> Lesson:
        return Lesson(
            skill=self.ref.skill.key,
            subject=self.ref.subject,
            hours=self.cleaned_data["hours"],
            target=self.cleaned_data["target"],
            trainer=self._trainer(),
        )


class MoveForm(ActionForm):
    by = forms.TypedChoiceField(choices=[(-1, "Up"), (1, "Down")], coerce=int)


class HabitsForm(ActionForm):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, initial=plan_of(character).habits)
        self.questions = character.campaign.system.downtime.habits(character.state)
        self.fields |= {question.key: field_for(question) for question in self.questions}

    @property
    def answers(self) -> dict[str, Answer]:
        """One left blank goes back to its default."""
        given = {question.key: self.cleaned_data[question.key] for question in self.questions}
        return {key: answer for key, answer in given.items() if answer not in (None, "")}
