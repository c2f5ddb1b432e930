from typing import Any

from django import forms

from campaign.forms import ActionForm
from campaign.models import Member
from characters.printing.printout import PaperSize


class BookForm(ActionForm):
    edition = forms.ChoiceField(initial="players", widget=forms.RadioSelect)
    paper = forms.ChoiceField(
        choices=[(PaperSize.A4.value, "A4"), (PaperSize.LETTER.value, "US Letter")],
        initial=PaperSize.A4.value,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, member: Member) -> None:
        super().__init__(*args)
        own = "The DM’s edition: hidden pages and DM parts too"
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            ("players", "The players’ edition: only what everyone may read"),
            (
                "own",
                own if member.is_dm else "Your own copy: also what only you and a few may read",
            ),
        ]

    @property
    def for_everyone(self) -> bool:
        return self.cleaned_data.get("edition") != "own"
