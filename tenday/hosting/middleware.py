"""How a request reached the site: by which name, by which protocol, and for which static files."""

import logging
import re
from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from campaign.network import own_hosts

logger = logging.getLogger(__name__)

HTTPS_COOKIE = "__Secure-https"
NO_PROTOCOL = (
    "A request without X-Forwarded-Proto was redirected to HTTPS, as TENDAY_URL asks. "
    "If it came through a proxy, have the proxy send that header."
)
UNKNOWN_PROXY = (
    "A proxy at {} is not in FORWARDED_ALLOW_IPS, so wrong passwords from all its visitors count "
    "together. If it is yours, add it."
)
UNKNOWN_HOST = (
    "This site does not answer to the name {!r}. If that is its address, set TENDAY_URL to it, "
    "or add it to TENDAY_ALLOWED_HOSTS."
)
UNKNOWN_ORIGIN = (
    "A form came from {!r}, which is not this site’s address as far as it knows. If it is, as "
    "behind a proxy for HTTPS, the site’s owner must set TENDAY_URL to it."
)


@lru_cache(maxsize=100)
def _log_once(message: str) -> None:
    logger.warning("%s", message)


class HttpsMiddleware:
    """Keep the redirect to HTTPS from looping behind a proxy that does not tell the protocol.

    The redirect sets a Secure cookie. A browser takes and returns it only over HTTPS.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.is_secure() or not settings.SECURE_SSL_REDIRECT:
            return self.get_response(request)
        # Uvicorn has already applied this header if it trusts the sender. Forging it harms only the
        # forger.
        if (told := request.headers.get("X-Forwarded-Proto")) == "https":
            _log_once(UNKNOWN_PROXY.format(request.META["REMOTE_ADDR"]))
        if told == "https" or HTTPS_COOKIE in request.COOKIES:
            request.META["wsgi.url_scheme"] = "https"
        response = self.get_response(request)
        if not request.is_secure() and response.status_code == HTTPStatus.MOVED_PERMANENTLY:
            response.set_cookie(
                HTTPS_COOKIE, "1", settings.SECURE_HSTS_SECONDS, secure=True, httponly=True
            )
            add_never_cache_headers(response)
            if not told:
                response.content = NO_PROTOCOL
                _log_once(NO_PROTOCOL)
        return response


class HostMiddleware:
    """Answer to this machine's own names too, and say how to allow any other.

    Answering to every name would let any web page read the site by DNS rebinding.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        name, _ = split_domain_port(request.headers.get("Host", ""))
        # Checked on each request, because a laptop may change networks while the server runs.
        if name not in settings.ALLOWED_HOSTS and name in own_hosts():
            settings.ALLOWED_HOSTS.append(name)
        try:
            request.get_host()
        except DisallowedHost:
            _log_once(advice := UNKNOWN_HOST.format(name[:100]))
            content = render_to_string("400.html", {"advice": advice})
            return HttpResponse(content, status=HTTPStatus.BAD_REQUEST)
        return self.get_response(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = ""
    from_elsewhere = request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin"
    if reason.startswith("Origin checking failed") and not from_elsewhere:
        _log_once(advice := UNKNOWN_ORIGIN.format(request.headers["Origin"][:100]))
    content = render_to_string("403_csrf.html", {"advice": advice})
    return HttpResponse(content, status=HTTPStatus.FORBIDDEN)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Ignore the version in a static file's address, which only keeps browsers' copies apart."""

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.path_info = re.sub(r"^/static/v-\w+/", "/static/", request.path_info)
        response: HttpResponse = super().__call__(request)
        return response
