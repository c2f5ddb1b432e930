from django import forms

from campaign.forms import ActionForm, ChangesForm, LineField
from campaign.models import Role

ROLES = {
    Role.PLAYER: "Player: plays their own characters",
    Role.SPECTATOR: "Spectator: looks, and changes nothing",
    Role.DM: "DM: sees everything and runs the campaign",
}
LIFETIMES = {1: "A day", 7: "A week", 30: "30 days"}


class RoleForm(ActionForm):
    role = forms.TypedChoiceField(
        choices=ROLES, coerce=Role, initial=Role.PLAYER, widget=forms.RadioSelect
    )


class InviteForm(RoleForm):
    days = forms.TypedChoiceField(
        label="The link works for",
        choices=LIFETIMES,
        coerce=int,
        initial=7,
        widget=forms.RadioSelect,
    )


class RemoveForm(ActionForm):
    revoke_links = forms.BooleanField(
        label="Also revoke the open invitation links",
        help_text="Anyone who still has one can use it to come back.",
        required=False,
        initial=True,
    )


class SettingsForm(ChangesForm):
    name = LineField(label="Campaign name")
    open_sheets = forms.BooleanField(
        label="Players see each other’s sheets",
        help_text="NPCs, the DM’s notes and notes that a player has not shared stay hidden.",
        required=False,
    )
    physical_dice = forms.BooleanField(
        label="Allow physical dice",
        help_text="Anyone may roll their own dice and type what came up. The log marks such rolls.",
        required=False,
    )
