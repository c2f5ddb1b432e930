"""Narrowing the log. The choices are only what the member knows of anyway."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict

from calendar_app.fields import DayField
from campaign.forms import LineField
from campaign.models import Member
from characters import access
from rules.catalogue.rulebook import Rulebook
from rules.errors import Refusal
from rules.names import Index, plain, split_subject
from table.encounters import logged
from table.log.lines import Sources


class SkillField(LineField):
    """A skill or stat by any of its names. Gives `skill:ID` or `stat:KEY`."""

    def __init__(self, rulebook: Rulebook, **kwargs: Any) -> None:
        widget = forms.TextInput({"list": "rolled-names", "autocomplete": "off"})
        super().__init__(widget=widget, **kwargs)
        self.rulebook = rulebook

    def clean(self, value: Any) -> str:
        if not (text := super().clean(value)):
            return ""
        if self.rulebook.is_stat(text):
            return f"stat:{self.rulebook.find_stat(text).key}"
        index = Index[str]("skill or stat")
        for key, skill in self.rulebook.skills.items():
            index.add(f"skill:{key}", skill.name, skill.aliases)
        name, subject = (text, "") if text in index else split_subject(text)
        try:
            return ":".join(filter(None, [index.find(name), plain(subject)]))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


def _pick(label: str, anyone: str, names: dict[int, str]) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", anyone), *names.items()],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": "Choose one from the list."},
    )


class FilterForm(forms.Form):
    def __init__(self, query: QueryDict, member: Member) -> None:
        super().__init__(query, auto_id="filter_%s")
        campaign = member.campaign
        self.rulebook = campaign.system.rulebook
        people = [(seat.user_id, str(seat)) for seat in campaign.members.select_related("user")]
        cast = access.known_characters(member).filter(status__in=access.APPROVED)
        self._listed = {
            "person": dict(sorted(people, key=lambda person: person[1].casefold())),
            "character": dict(cast.values_list("pk", "name")),
        }
        self.fields = {
            "person": _pick("Person", "Anyone", self._listed["person"]),
            "character": _pick("Character", "Any", self._listed["character"]),
            "skill": SkillField(
                self.rulebook, label=f"Skill or {self.rulebook.words.stat}", required=False
            ),
            "from": DayField(campaign, label="From", required=False),
            "to": DayField(campaign, label="To", required=False),
        }

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first is not None and last is not None and last < first:
            self.add_error("to", "That is before the first day.")

    @property
    def cache_key(self) -> str:
        """For a cache's key: the choices, and what was asked for."""
        return repr((self._listed, [field.data for field in self]))

    @property
    def in_use(self) -> bool:
        return any(field.data for field in self)

    @property
    def summary(self) -> list[str]:
        """Each filter that is in force, in a word or two."""
        return [
            self._worded(name)
            for name, value in self.cleaned_data.items()
            if value not in ("", None)
        ]

    def _worded(self, name: str) -> str:
        field, value = self.fields[name], self.cleaned_data[name]
        if isinstance(field, DayField):
            return f"{name} {field.prepare_value(value)}"
        return self._listed[name][value] if name in self._listed else str(self[name].data)

    @property
    def names(self) -> list[str]:
        skills = (skill for skill in self.rulebook.skills.values() if skill.rating_base)
        stats = (stat for stat in self.rulebook.stats.values() if stat.rollable)
        return sorted(entry.name for entry in (*skills, *stats))

    def narrowed(self, sources: Sources) -> Sources:
        """What passes every filter. One that cannot be read passes nothing."""
        rolls, throws, messages = sources.rolls, sources.throws, sources.messages
        if not self.is_valid():
            return Sources(*(rows.none() for rows in sources.lists))
        data, days = self.cleaned_data, Q()
        if person := data["person"]:
            did = Q(action__actor=person)
            challenged = Q(character__owner=person, character__is_npc=False, opponent__isnull=False)
            defended = Q(opponent__owner=person, opponent__is_npc=False)
            rolls = rolls.filter(did | challenged | defended)
            throws, messages = throws.filter(did), messages.filter(did)
        if character := data["character"]:
            rolls = rolls.filter(Q(character=character) | Q(opponent=character))
            throws, messages = throws.filter(character=character), messages.none()
        if what := data["skill"]:
            rolls = rolls.filter(Q(asked__what=what) | Q(asked__what__startswith=f"{what}:"))
            throws, messages = throws.filter(named__contains=[what]), messages.none()
        if data["from"] is not None:
            days &= Q(action__day__gte=data["from"])
        if data["to"] is not None:
            days &= Q(action__day__lte=data["to"])
        fights = self._in_fights(sources.fights)
        return Sources(rolls.filter(days), throws.filter(days), messages.filter(days), fights)

    def _in_fights(self, lines: QuerySet[Any]) -> QuerySet[Any]:
        data = self.cleaned_data
        if person := data["person"]:
            lines = lines.filter(step__action__actor=person)
        if character := data["character"]:
            theirs = logged.fighters(character=character)
            lines = lines.filter(Q(roller__in=theirs) | Q(target__in=theirs))
        if data["from"] is not None:
            lines = lines.filter(step__action__day__gte=data["from"])
        if data["to"] is not None:
            lines = lines.filter(step__action__day__lte=data["to"])
        return lines.none() if data["skill"] else lines
