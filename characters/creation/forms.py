from django import forms
from django.http import QueryDict

from campaign.forms import ActionForm, LineField
from campaign.models import Campaign, Member
from characters.fields import NPC, PlayerField
from characters.inputs import as_choices, field_for
from rules.character import retirement
from rules.operations.inputs import Input, Option

WAYS = (
    Option(
        "steps", "I do", "Step by step. You need not know the rules, and all is saved as you go."
    ),
    Option("ready", "Tenday does", "Ready to play at once. You can look it over and change it."),
)


class NameForm(ActionForm):
    name = LineField(widget=forms.TextInput({"autocomplete": "off", "autofocus": True}))


class StartForm(NameForm):
    how = forms.ChoiceField(
        label="Who makes the choices?",
        choices=as_choices(WAYS),
        initial="steps",
        required=False,
        widget=forms.RadioSelect({"class": "games"}),
    )

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data)
        self.fields["name"].help_text = "You can change it later."
        if member.is_dm:
            self.fields["player"] = PlayerField(member, initial=NPC)


class GenerateForm(NameForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        if packages := retirement.on_offer(campaign.system.rulebook.packages.values()):
            names = {package.key: package.name for package in packages}
            question = Input.choice("package", "Package", names | {"": "None: an ordinary person"})
            self.fields["package"] = field_for(question, compact=False)
