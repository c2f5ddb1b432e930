"""Whether the site can reach its database: for monitors, and for people."""

import sys

from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

SECONDS_TO_WAIT = "5"


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Tell a monitor or a load balancer whether this process can reach its database."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    """The page is rendered without the request, whose user is in the database."""
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return defaults.server_error(request)
    sent_a_form = request.method == "POST"
    headers = {"Retry-After": SECONDS_TO_WAIT} | (
        {} if sent_a_form else {"Refresh": SECONDS_TO_WAIT}
    )
    content = render_to_string("503.html", {"sent_a_form": sent_a_form})
    return HttpResponse(content, status=503, headers=headers)
