"""The log's filters. They offer only choices that the member may already see."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet, TextField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.db.models.lookups import In
from django.http import QueryDict

from calendar_app.fields import DayField
from campaign.events.models import OutboxEvent
from campaign.forms import LineField
from campaign.models import Member
from characters import access
from characters.models import Character
from rules.catalogue.rulebook import Rulebook
from rules.errors import Refusal
from rules.names import Index, plain, split_subject
from table.checks.event_kinds import ROLL_MADE
from table.dicebox.event_kinds import THROW_MADE
from table.encounters import logged
from table.encounters.event_kinds import FIGHT_ROLL_MADE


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


class LogFilterForm(forms.Form):
    def __init__(self, query: QueryDict, member: Member) -> None:
        super().__init__(query, auto_id="filter_%s")
        campaign = self.campaign = member.campaign
        self.rulebook = campaign.system.rulebook
        people = [(each.user_id, str(each)) for each in campaign.members.select_related("user")]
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
        """The choices on offer, and the submitted values."""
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

    def narrowed(self, events: QuerySet[OutboxEvent]) -> QuerySet[OutboxEvent]:
        """The events that match every filter, or none if the form is invalid."""
        if not self.is_valid():
            return events.none()
        tests: dict[str, Callable[[Any], Q]] = {
            "person": self._by_person,
            "character": self._by_character,
            "skill": self._by_skill,
            "from": lambda day: Q(action__day__gte=day),
            "to": lambda day: Q(action__day__lte=day),
        }
        asked = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        return events.filter(*(tests[name](value) for name, value in asked.items()))

    def _by_person(self, person: int) -> Q:
        """Match a person's actions, and contests that involve their characters."""
        theirs = Character.everyone.filter(campaign=self.campaign, owner=person, is_npc=False)
        ids = theirs.values_list(Cast("pk", TextField()))
        either_side = Q(In(KT("payload__character"), ids)) | Q(In(KT("payload__opponent"), ids))
        contests = Q(either_side, ~Q(payload__opponent=None), kind=ROLL_MADE.name)
        return Q(action__actor=person) | contests

    def _by_character(self, character: int) -> Q:
        fighters = logged.fighters(character=character)
        in_fights = logged.fight_rolls().filter(
            Q(roller__in=fighters) | Q(target__in=fighters), step__encounter__campaign=self.campaign
        )
        return (
            Q(Q(payload__character=character) | Q(payload__opponent=character), kind=ROLL_MADE.name)
            | THROW_MADE.about(self.campaign.throws.filter(character=character))
            | FIGHT_ROLL_MADE.about(in_fights)
        )

    def _by_skill(self, what: str) -> Q:
        rolled = Q(payload__what=what) | Q(payload__what__startswith=f"{what}:")
        named = self.campaign.throws.filter(named__contains=[what])
        return Q(rolled, kind=ROLL_MADE.name) | THROW_MADE.about(named)
