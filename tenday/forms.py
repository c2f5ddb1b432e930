from django import forms
from django.utils.html import format_html

from calendar_app.parsing import parse_day
from calendar_app.presets import PRESETS, load_preset
from campaign.forms import ActionForm, LineField
from rules.errors import Refusal
from rules.systems import GAMES, get_system


def _games() -> list[tuple[str, str]]:
    books = {key: get_system(key).rulebook for key in GAMES}
    label = '<span><b>{}</b> <span class="working">{}</span></span>'
    return [(key, format_html(label, book.name, book.summary)) for key, book in books.items()]


def _calendars() -> list[tuple[str, str]]:
    return [("", "The game's own"), *((key, load_preset(key).name) for key in PRESETS)]


class NewCampaignForm(ActionForm):
    name = LineField(widget=forms.TextInput({"autofocus": True}))
    game = forms.ChoiceField(
        choices=_games,
        initial=next(iter(GAMES)),
        widget=forms.RadioSelect({"class": "games"}),
        help_text="A campaign keeps its game. You can change its house rules at any time.",
    )
    preset = forms.ChoiceField(
        label="Calendar",
        choices=_calendars,
        required=False,
        help_text="You can edit it, make your own or import one later.",
    )
    start = LineField(
        label="The date in the world",
        required=False,
        help_text="Such as “Winter 12, 3031” or “March 4, 1492”. Empty is the calendar's start.",
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if not {"game", "preset", "start"} <= data.keys():
            return
        calendar = load_preset(data["preset"] or get_system(data["game"]).rulebook.calendar)
        usual = calendar.default_day
        try:
            data["day"] = parse_day(calendar, data["start"], usual) if data["start"] else usual
        except Refusal as refusal:
            self.add_error("start", refusal.message)
        data["calendar"] = calendar.model_dump(mode="json")
