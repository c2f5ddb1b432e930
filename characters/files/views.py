from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.access import members_only, players_only
from campaign.models import Member
from campaign.rendering import page
from characters import access
from characters.files import services
from characters.files.exporting import file_of, is_exportable
from characters.files.forms import ImportCharacterForm
from characters.printing.printout import file_name
from rules.formats.character_file import MAX_BYTES


@require_safe
@members_only
def export(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    if not is_exportable(character):
        raise Http404
    with_dm_notes = request.GET.get("dm_notes") != "no"
    name = f"{file_name(character.name).removesuffix('.pdf')}.json"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(
        file_of(member, character, with_dm_notes=with_dm_notes),
        content_type="application/json",
        headers={"Content-Disposition": disposition},
    )


@players_only
def import_(request: HttpRequest, member: Member) -> HttpResponse:
    form = ImportCharacterForm(request, member)
    if form.is_valid():
        raw = form.cleaned_data["file"].read(MAX_BYTES + 1)
        player = form.cleaned_data.get("player", {})
        with form.showing_refusals("file"):
            entry = services.import_character(member, form.key, raw=raw, **player).entries.get()
            outcome = "is in play" if member.is_dm else "has gone to the DM"
            messages.success(request, f"{entry.character} {outcome}. {entry.reason}".strip())
            return redirect(entry.character)
    return page(request, member, "characters/import.html", form=form)
