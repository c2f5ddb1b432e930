"""The DM's forms for who is in an encounter, and the forms behind its buttons."""

from collections.abc import Iterable

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from campaign.forms import ActionForm, LineField, NumberField
from campaign.models import Member
from characters import access
from characters.inputs import InputsForm
from characters.models import Character, Status
from rules.encounter.fight import SIDES, Combatant
from table.encounters.services import Newcomers

MOST_ALIKE = 20
WAYS_OUT = ("Down", "Dead", "Fled", "Surrendered")


def _checkboxes(label: str, characters: QuerySet[Character]) -> forms.Field:
    widget = forms.CheckboxSelectMultiple
    return forms.ModelMultipleChoiceField(characters, label=label, required=False, widget=widget)


class NewcomersForm(InputsForm):
    foe = LineField(
        label="Name",
        max_length=100,
        required=False,
        widget=forms.TextInput({"placeholder": "Bandit", "autocomplete": "off"}),
    )
    count = NumberField(1, MOST_ALIKE, label="How many", initial=1, required=False)
    hidden = forms.BooleanField(label="Hidden from the players", required=False)
    allied = forms.BooleanField(label="On the party's side", required=False)

    def __init__(
        self, data: QueryDict | None, member: Member, present: Iterable[Character] = ()
    ) -> None:
        super().__init__(data)
        playing = access.known_characters(member).filter(status=Status.PLAYING)
        absent = playing.exclude(pk__in=[character.pk for character in present])
        self.party = absent.filter(is_npc=False)
        self.npcs = absent.filter(is_npc=True)
        self.fields |= {
            "party": _checkboxes("The party", self.party),
            "npcs": _checkboxes("NPCs", self.npcs),
        }
        self.ask(member.campaign.system.encounters.foe_inputs)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("foe"):
            self.require_numbers()
        elif self.errors:
            return
        elif any(q.answer_in(self.answers) != q.default for q in self.asked) or (
            data["count"] not in (1, None)
        ):
            self.add_error("foe", "Give these foes a name.")
        elif not (data["party"] or data["npcs"]):
            self.add_error(None, "Tick someone, or name a quick foe.")

    @property
    def newcomers(self) -> Newcomers:
        data = self.cleaned_data
        return Newcomers(
            [*data["party"], *data["npcs"]],
            data["foe"],
            data["count"] or 1,
            self.answers,
            hidden=data["hidden"],
            side="party" if data["allied"] else "foes",
        )


class EncounterForm(NewcomersForm):
    name = LineField(
        label="What to call it",
        required=False,
        help_text="Players see this once the fight begins.",
        widget=forms.TextInput({"placeholder": "Trouble at the ferry", "autocomplete": "off"}),
    )

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        super().__init__(data, member)
        self.initial = {"party": self.party}

    def clean_name(self) -> str:
        return self.cleaned_data["name"] or "A fight"


class CombatantForm(ActionForm):
    name = LineField(help_text="As the players see it.")
    initiative = NumberField(-999, 999, required=False)
    side = forms.ChoiceField(choices=SIDES)

    def __init__(self, data: QueryDict | None, combatant: Combatant) -> None:
        super().__init__(data)
        ways_out = {"": "Fighting"} | {why: why for why in (combatant.out, *WAYS_OUT) if why}
        self.fields["out"] = forms.ChoiceField(label="State", choices=ways_out, required=False)
        now = f"It is {combatant.initiative} now. ".replace("-", "−")
        self.fields["initiative"].help_text = f"{now}Left empty, it follows the game's rules."
        self.initial = {
            "name": combatant.name,
            "initiative": combatant.set_initiative,
            "side": combatant.side,
            "out": combatant.out,
        }


class SeenForm(ActionForm):
    """A button's form. `seen` is the round or step that the page showed, to detect a stale page."""

    seen = forms.IntegerField(
        error_messages=dict.fromkeys(["required", "invalid"], "Reload the page.")
    )


class HidingForm(ActionForm):
    hidden = forms.BooleanField(required=False)
