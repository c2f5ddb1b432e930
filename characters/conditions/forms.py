"""Forms for a wound, for any other effect, and for when a rule-made condition ends."""

from django import forms
from django.http import QueryDict

from calendar_app.clock import calendar_of
from calendar_app.fields import DayField
from campaign.forms import ActionForm, LineField, NumberField
from campaign.models import Campaign
from characters.conditions.services import version
from characters.inputs import as_choices
from rules.character.conditions import (
    ALL_ROLLS,
    ConditionLine,
    UsualCondition,
    effects_on,
    general_minus,
    targets,
)
from rules.character.effects import amount_at
from rules.character.state import Condition
from rules.operations.inputs import grouped_options

MAX_AMOUNT = 99
MAX_DAYS_TO_HEAL = 9_999
KEYPAD = forms.NumberInput({"inputmode": "numeric"})
PLAIN_MINUS = UsualCondition("", "", ALL_ROLLS)


class ConditionForm(ActionForm):
    """Starts from the condition of `line`, if there is one to change."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, line: ConditionLine | None = None
    ) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.before = line.condition if line else Condition(name="")
        self.initial = {"name": self.before.name, "note": self.before.note}
        if line:
            self.initial["seen"] = version(line.condition)

    @property
    def condition(self) -> Condition:
        return self.before


class WoundForm(ConditionForm):
    name = LineField(label="Wound", widget=forms.TextInput({"placeholder": "Arrow in the thigh"}))
    minus = NumberField(-MAX_AMOUNT, MAX_AMOUNT, label="Minus on all rolls", widget=KEYPAD)
    days = NumberField(1, MAX_DAYS_TO_HEAL, label="Days to heal", widget=KEYPAD)
    note = LineField(required=False)

    def __init__(
        self, data: QueryDict | None, campaign: Campaign, line: ConditionLine | None = None
    ) -> None:
        super().__init__(data, campaign, line)
        self.fields["name"].required = False
        if line:
            self.initial.update({"minus": general_minus(self.before), "days": self.before.heals_in})

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or "Wound"

    def clean_minus(self) -> int:
        """People write the same minus as 3 and as −3."""
        return abs(int(self.cleaned_data["minus"]))

    @property
    def condition(self) -> Condition:
        data = self.cleaned_data
        effects = effects_on(ALL_ROLLS, -data["minus"])
        return self.before.but(
            name=data["name"], note=data["note"], effects=effects, heals_in=data["days"]
        )


class TimingForm(ConditionForm):
    def __init__(
        self, data: QueryDict | None, campaign: Campaign, line: ConditionLine | None = None
    ) -> None:
        super().__init__(data, campaign, line)
        self.fields["until"] = DayField(
            campaign,
            label="How long, or until when",
            required=False,
            placeholder="3 days, or a date",
            help_text="Left empty, it lasts until it is ended.",
        )
        if self.before.ends is not None and self.before.ends in calendar_of(campaign).all_days:
            self.initial["until"] = self.before.ends

    @property
    def condition(self) -> Condition:
        ends = self.cleaned_data["until"]
        return self.before if ends == self.before.ends else self.before.but(ends=ends, lasts="")


class EffectForm(TimingForm):
    name = LineField(widget=forms.TextInput({"placeholder": "Fever"}))
    sign = forms.TypedChoiceField(
        label="It is a",
        choices=[(-1, "Minus"), (1, "Bonus")],
        coerce=int,
        widget=forms.RadioSelect,
    )
    amount = NumberField(-MAX_AMOUNT, MAX_AMOUNT, label="Of", required=False, widget=KEYPAD)
    note = LineField(required=False)

    def __init__(
        self,
        data: QueryDict | None,
        campaign: Campaign,
        line: ConditionLine | None = None,
        usual: UsualCondition = PLAIN_MINUS,
    ) -> None:
        super().__init__(data, campaign, line)
        choices = as_choices(grouped_options(targets(campaign.system.rulebook)))
        choices.insert(1, ("", "Nothing: only a reminder"))
        self.fields["target"] = forms.ChoiceField(label="On", choices=choices, required=False)
        target, amount = usual.target, usual.amount or 0
        if line:
            effects = ((e.targets[0], amount_at(e.amount, 1)) for e in self.before.effects)
            target, amount = next(effects, ("", 0))
        else:
            days = f"{usual.days} day{'s' * (usual.days != 1)}" if usual.days else ""
            self.initial.update({"name": usual.name, "until": days})
        sign = 1 if amount > 0 else -1
        self.initial.update({"target": target, "sign": sign, "amount": abs(amount) or None})

    def clean(self) -> None:
        data = self.cleaned_data
        if self.has_error("amount") or self.has_error("target"):
            return
        if data["target"] and not data["amount"]:
            self.add_error("amount", "Say by how much.")
        elif data["amount"] and not data["target"]:
            self.add_error("target", "Choose what the number acts on.")
        elif (data["amount"] or 0) < 0 < data.get("sign", 0):
            self.add_error("amount", "A bonus cannot be below 0.")

    @property
    def condition(self) -> Condition:
        data = self.cleaned_data
        effects = effects_on(data["target"], data["sign"] * abs(data["amount"] or 0))
        return super().condition.but(name=data["name"], note=data["note"], effects=effects)


def form_to_change(
    data: QueryDict | None, campaign: Campaign, line: ConditionLine
) -> ConditionForm:
    """The form for editing a condition. Of one that the rules made, only the end can change."""
    kind = WoundForm if line.is_wound else EffectForm if line.is_typed else TimingForm
    return kind(data, campaign, line)
