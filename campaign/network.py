"""This machine's addresses on its own network, read from its interfaces. Nothing is sent."""

import socket
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import psutil
from django.conf import settings

Address = IPv4Address | IPv6Address

VIRTUAL = ("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vm")
"""Name prefixes of interfaces that lead only to local containers and virtual machines."""

HOME_DOMAINS = ("", ".local", ".lan", ".home.arpa")
"""What mDNS and home routers add to a machine's name. Nobody can register a name under them."""


def _host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def http_url(address: Address, port: int | None) -> str:
    return f"http://{_host(address)}:{port}"


def own_hosts() -> set[str]:
    """The addresses and names that lead to where the server listens, as a Host header has them."""
    bound = [ip_address(urlsplit(url).hostname or "") for url in settings.LISTENING_ON]
    if any(address.is_unspecified for address in bound):
        bound += [address for _, address in _interfaces()]
    name = socket.gethostname().lower()
    names = {name, *(name.partition(".")[0] + domain for domain in HOME_DOMAINS)}
    is_local = all(address.is_loopback for address in bound)
    return set(map(_host, bound)) | (set() if is_local else names)


def network_urls(listening_on: list[str] | None = None) -> list[str]:
    """Where other devices find the server, likeliest first.

    Read afresh each time, as a laptop may join another Wi-Fi while the server runs.
    """
    listening = map(urlsplit, listening_on or settings.LISTENING_ON)
    return [
        http_url(address, url.port)
        for url in listening
        for address in _reached_at(ip_address(url.hostname or ""))
    ]


def _reached_at(bound: Address) -> list[Address]:
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [bound]
    ranked = sorted(_own_addresses(), key=lambda found: found[0])
    return [address for _, address in ranked if address.version == bound.version]


def _own_addresses() -> Iterator[tuple[tuple[bool, ...], Address]]:
    """Addresses with sort keys: Wi-Fi or cable before a VPN, and private ranges first."""
    states = psutil.net_if_stats()
    for name, address in _interfaces():
        leads_out = not name.startswith(VIRTUAL) and name in states and states[name].isup
        if leads_out and not (address.is_loopback or address.is_link_local):
            yield ("pointopoint" in states[name].flags, not address.is_private), address


def _interfaces() -> Iterator[tuple[str, Address]]:
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries:
            if entry.family in (socket.AF_INET, socket.AF_INET6):
                yield name, ip_address(entry.address)
