"""The running site's address: for its pages, for phones on its network, and for commands."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from campaign.network import http_url, network_urls
from tenday.hosting import database


def publish(listener: socket.socket) -> None:
    """Store the listening addresses in the settings, for pages to show."""
    if settings.SITE_URL:
        return
    host, port = listener.getsockname()[:2]
    bound = [ip_address(host)]
    named = os.environ.get("TENDAY_ALLOWED_HOSTS")
    if settings.EMAIL_ENABLED and not (named or bound[0].is_loopback):
        raise ImproperlyConfigured("Set TENDAY_URL: a site that sends email must know its address.")
    if host == "::" and not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        bound.insert(0, IPv4Address(0))
    settings.LISTENING_ON = [http_url(address, port) for address in bound]
    # Workers read their settings afresh.
    os.environ["TENDAY_LISTENING_ON"] = " ".join(settings.LISTENING_ON)


def public_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    local = f"http://localhost:{port}" if address.is_unspecified else http_url(address, port)
    return settings.SITE_URL or local


def directions(listener: socket.socket) -> str:
    """A line that gives the address for phones, if the server listens on every interface."""
    if settings.SITE_URL or not ip_address(listener.getsockname()[0]).is_unspecified:
        return ""
    urls = [f"{url}/" for url in network_urls()]
    if not urls:
        hint = "Join their Wi-Fi" if listener.family == socket.AF_INET else "Try --host 0.0.0.0"
        return f"This machine is on no network that phones could reach it by. {hint}.\n"
    others = f" (or else {', '.join(urls[1:])})" if urls[1:] else ""
    return f"Phones on the same network open {urls[0]}{others}\n"


def _record() -> Path:
    return database.file_beside("address")


@contextmanager
def recorded(listener: socket.socket) -> Iterator[None]:
    """Write the address to a file for other commands, which lack the options of `serve`."""
    with suppress(OSError):
        _record().write_text(" ".join([public_url(listener), *settings.LISTENING_ON]))
    try:
        yield
    finally:
        with suppress(OSError):
            _record().unlink()


def for_links() -> str:
    """Where other people find the site. Empty if it is not running and TENDAY_URL is not set."""
    if settings.SITE_URL:
        return settings.SITE_URL
    with suppress(OSError, ValueError):
        url, *listening = _record().read_text().split()
        return next(iter(network_urls(listening)), url)
    return ""
