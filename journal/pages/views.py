from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.access import members_only
from campaign.models import Member
from campaign.rendering import page
from journal import access


@require_safe
@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    return page(request, member, "journal/index.html", pages=access.visible_pages(member))


@require_safe
@members_only
def read(request: HttpRequest, member: Member, page_id: int) -> HttpResponse:
    return page(request, member, "journal/page.html", page=access.get_page(member, page_id))
