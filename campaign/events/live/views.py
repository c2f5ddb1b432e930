from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.access import members_only
from campaign.events.live import events
from campaign.models import Member

SECONDS_BETWEEN_POLLS = 5


@require_safe
@members_only
def stream(request: HttpRequest, member: Member) -> HttpResponse:
    """The first event of a stream, which `Streaming` then holds open.

    Under plain WSGI the response ends here, and the browser's reconnecting amounts to polling.
    """
    # `Streaming` repeats this request and drops the new cookies, so do not renew the session here.
    request.session.modified = False
    return HttpResponse(
        events.retry(SECONDS_BETWEEN_POLLS) + events.changed(str(member.campaign.revision)),
        content_type="text/event-stream",
        headers={"X-Accel-Buffering": "no"},
    )
