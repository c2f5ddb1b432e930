from uuid import uuid5

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaign.access import members_only
from campaign.forms import submitted
from campaign.jobs.access import recent_jobs
from campaign.jobs.services import start
from campaign.models import Member
from campaign.rendering import page
from characters import access
from characters.printing import sections
from characters.printing.blank import blank_sheet
from characters.printing.forms import PartyForm, PrintSheetForm
from characters.printing.party import print_party, printable, printed_sheet
from characters.printing.printout import PaperSize, file_name


@require_safe
@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    characters = printable(member).defer("data", "draft", "notes", "dm_notes")
    jobs = recent_jobs(member)
    return page(request, member, "printing/index.html", characters=characters, jobs=jobs)


@members_only
def party(request: HttpRequest, member: Member) -> HttpResponse:
    characters = list(printable(member))
    form = PartyForm(submitted(request), characters)
    if form.is_valid():
        # The same form, sent again once a sheet has changed, must not bring back the earlier PDF.
        key = uuid5(form.key, str(member.campaign.revision))
        chosen = form.cleaned_data
        wanted = {name: chosen[name] for name in ("characters", "paper", "double_sided")}
        wanted["sections"] = chosen["section"]
        with form.showing_refusals():
            return redirect(start(member, key, "The party’s sheets", print_party, **wanted))
    return page(request, member, "printing/party.html", form=form, characters=characters)


@require_safe
@members_only
def choose(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.CHARACTER.get(member, character_id)
    form = PrintSheetForm(None, [character])
    return page(request, member, "printing/choose.html", form=form, character=character)


@require_safe
@members_only
def pdf(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character, wanted = access.CHARACTER.get(member, character_id), request.GET.getlist("section")
    if not all(map(sections.is_known, wanted)):
        raise BadRequest(f"A section can be {', '.join(sections.FIXED)} or one of the panels.")
    content = printed_sheet(member, character, paper_for(request), wanted or None)
    return pdf_response(content, file_name(character.name))


@require_safe
@members_only
def blank(request: HttpRequest, member: Member) -> HttpResponse:
    system = member.campaign.system
    content = blank_sheet(system, member.campaign.name, paper_for(request))
    return pdf_response(content, file_name(f"{system.rulebook.name} – blank sheet"))


def paper_for(request: HttpRequest) -> PaperSize:
    try:
        return PaperSize(request.GET.get("paper", PaperSize.A4).lower())
    except ValueError:
        raise BadRequest("The paper can be a4 or letter.") from None


def pdf_response(content: bytes, name: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=name)
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type="application/pdf", headers=headers)
