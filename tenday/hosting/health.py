"""Whether the site can read and save: for monitors, and for people."""

import logging
import sys
from http import HTTPStatus

import psycopg
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tenday.hosting import database, disk

SECONDS_TO_WAIT = "5"

logger = logging.getLogger(__name__)


@login_not_required
@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    fault = _fault()
    status = HTTPStatus.SERVICE_UNAVAILABLE if fault else HTTPStatus.OK
    return HttpResponse(f"{fault or 'ok'}\n", content_type="text/plain", status=status)


def _fault() -> str:
    if database.has_less_room_than(disk.FULL):
        return "disk full"
    try:
        # Jobs and backups need new connections, which can fail while those in the pool still work.
        database.connect().close()
        with connection.cursor() as cursor:
            cursor.execute("SELECT current_setting('transaction_read_only')::boolean")
            return "database read-only" if cursor.fetchone()[0] else ""
    except (DatabaseError, psycopg.Error):
        return "database unavailable"


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError | InterfaceError) or disk.was_full(error):
        return unavailable(error, sent_a_form=request.method == "POST")
    return defaults.server_error(request)


def unavailable(error: BaseException | None, *, sent_a_form: bool) -> HttpResponse:
    """The error page.

    It is rendered without the request, because loading its user needs a query.
    """
    status = HTTPStatus.SERVICE_UNAVAILABLE
    if disk.was_full(error) or database.has_less_room_than(disk.FULL):
        status = HTTPStatus.INSUFFICIENT_STORAGE
        logger.error("A request failed because the disk is full: %s", error)
    headers = {"Retry-After": SECONDS_TO_WAIT} | (
        {} if sent_a_form else {"Refresh": SECONDS_TO_WAIT}
    )
    content = render_to_string(f"{status.value}.html", {"sent_a_form": sent_a_form})
    return HttpResponse(content, status=status, headers=headers)
