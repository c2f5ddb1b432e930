from typing import Any

from django import forms
from django.urls import reverse

from campaign.forms import ActionForm, LineField, TextField
from campaign.models import NAME_LENGTH, Member
from campaign.pictures.fields import PictureField
from campaign.pictures.limits import IN_A_PAGE
from journal.models import Page


class ProseArea(forms.Textarea):
    """A box for Markdown, with a preview, suggestions for links, and pictures.

    It brings its own script. Given the page being edited, the preview follows that page's links.
    """

    template_name = "prose/area.html"

    def __init__(
        self,
        member: Member,
        attrs: dict[str, Any] | None = None,
        *,
        page: Page | None = None,
        dm_part: bool = False,
    ) -> None:
        super().__init__({"rows": 14, **(attrs or {})})
        self.campaign, self.page, self.dm_part = member.campaign, page, dm_part

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        # With `maxlength`, a browser would silently truncate a long paste.
        context["widget"]["attrs"].pop("maxlength", None)
        context["widget"]["attrs"] |= {"aria-autocomplete": "list"}
        query = {"box": name, "page": self.page.pk if self.page else "", "dm_part": self.dm_part}
        url = reverse("journal:preview", args=[self.campaign.pk], query=query)
        return context | {"campaign": self.campaign, "dm_part": self.dm_part, "preview_url": url}


class PreviewForm(forms.Form):
    text = TextField(rows=1, allows_private=True)
    page = forms.IntegerField(required=False)
    dm_part = forms.BooleanField(required=False)


class SuggestionForm(forms.Form):
    typed = LineField(max_length=NAME_LENGTH, required=False, allows_private=True)


class PictureForm(ActionForm):
    picture = PictureField(IN_A_PAGE)
    description = LineField(required=False, help_text="For those who cannot see it.")
