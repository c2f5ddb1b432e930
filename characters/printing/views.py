from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calendar_app.clock import today
from campaign.access import members_only
from campaign.models import Member
from characters import access
from characters.models import Portrait
from characters.printing.printout import Paper, Printout


@require_safe
@never_cache
@members_only
def pdf(request: HttpRequest, member: Member, character_id: int) -> HttpResponse:
    character = access.get_character(member, character_id)
    try:
        paper = Paper(request.GET.get("paper", Paper.A4).lower())
    except ValueError:
        raise BadRequest("The paper can be a4 or letter.") from None
    portrait = Portrait.objects.filter(character=character).first()
    printout = Printout(
        character.sheet,
        character.name,
        notes=character.notes,
        player=str(character.owner or ""),
        campaign=member.campaign.name,
        date=today(member.campaign),
        portrait=bytes(portrait.jpeg) if portrait else b"",
    )
    disposition = content_disposition_header(as_attachment=True, filename=printout.file_name)
    headers = {"Content-Disposition": disposition}
    return HttpResponse(printout.pdf(paper), content_type="application/pdf", headers=headers)
