from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst

from campaign.forms import ActionForm, LineField, NumberField, ReasonField, as_field_errors
from campaign.models import Member
from characters import access
from characters.models import Character, Status
from characters.points.purchases import Purchase, purchase, usual_purchases
from rules.catalogue.rulebook import SkillRef
from rules.character.state import MAX_POINTS, State
from rules.sheet.lines import SkillLine


class AwardForm(ActionForm):
    points = NumberField(1, MAX_POINTS, widget=forms.NumberInput({"autofocus": True}))
    reason = ReasonField()

    def __init__(self, data: QueryDict | None, member: Member, chosen: str | None) -> None:
        super().__init__(data)
        playing = access.known_characters(member).filter(status=Status.PLAYING)
        party = playing.filter(is_npc=False).values_list("pk", flat=True)
        self.fields["points"].label = capfirst(
            f"{member.campaign.system.rulebook.words.points} each"
        )
        self.fields["characters"] = forms.ModelMultipleChoiceField(
            playing.order_by("is_npc", "name"),
            label="For",
            initial=[chosen] if chosen else list(party),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one character."},
        )


class SpendForm(ActionForm):
    points = NumberField(
        1,
        MAX_POINTS,
        label="Points to spend",
        help_text="Less than the price is kept as progress; more carries on.",
    )
    level = forms.IntegerField(widget=forms.HiddenInput)
    due = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, character: Character, ref: SkillRef) -> None:
        self.system, self.state, self.ref = character.campaign.system, character.state, ref
        super().__init__(data)
        if not self.is_bound:
            points = max(1, min(self.line.step.due, self.state.points))
            self.initial = self.quoted() | {"points": points}

    @cached_property
    def line(self) -> SkillLine:
        [line] = self.system.skill_lines(self.state, [self.ref])
        return line

    def purchase(self) -> Purchase | None:
        """What the points in the field would buy, if they are a number."""
        try:
            points = self.fields["points"].clean(self["points"].value())
        except forms.ValidationError:
            return None
        return purchase(self.system, self.state, self.ref, points)

    def usual_purchases(self) -> list[Purchase]:
        return usual_purchases(self.system, self.state, self.ref)

    def quoted(self) -> dict[str, int]:
        return {"level": self.line.step.level, "due": self.line.step.due}

    def requote(self, state: State) -> None:
        """Keep what was typed, but carry the price that the form is about to show."""
        self.state = state
        [self.line] = self.system.skill_lines(state, [self.ref])
        self.data = dict(self.data.items()) | self.quoted()


class LearnForm(SpendForm):
    """Also asks for the skill's subject, if it has one: an instrument, a city."""

    def __init__(self, data: QueryDict | None, character: Character, ref: SkillRef) -> None:
        super().__init__(data, character, ref)
        if subject := ref.skill.subject:
            widget = forms.TextInput({"list": "subjects", "autofocus": True, "autocomplete": "off"})
            field = LineField(label=subject.label, required=subject.required, widget=widget)
            self.fields["subject"] = field
            self.order_fields(["subject"])

    def clean_subject(self) -> str:
        name, subject = self.ref.skill.name, self.cleaned_data["subject"]
        with as_field_errors():
            self.ref = self.system.rulebook.find_skill(f"{name} ({subject})" if subject else name)
        return self.ref.subject
