import re
import socket
from types import SimpleNamespace
from uuid import uuid4

import psutil
import pytest
import segno

from campaign.network import network_urls
from campaign.people.services import invite
from tenday.hosting import addresses
from tests.characters.pages import campaign_url
from tests.factories import client_for

EVERYWHERE, EVERYWHERE_V6 = "http://0.0.0.0:8000", "http://[::]:8000"


@pytest.fixture
def laptop(monkeypatch):
    """Its interfaces by name: their flags, then their addresses. Only the Wi-Fi leads to phones."""
    interfaces = {
        "lo": ("up,loopback", "127.0.0.1", "::1"),
        "docker0": ("up,broadcast", "172.17.0.1"),
        "tun0": ("up,pointopoint", "10.8.0.6"),
        "eth0": ("broadcast", "192.168.7.7"),
        "usb0": ("up,broadcast", "169.254.3.3"),
        "wlan0": ("up,broadcast", "fe80::1%wlan0", "fd12::23", "192.168.1.23"),
    }

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    def entries():
        return {name: [*map(entry, rest)] for name, (_, *rest) in interfaces.items()}

    def states():
        return {
            name: SimpleNamespace(isup=flags.startswith("up"), flags=flags)
            for name, (flags, *_) in interfaces.items()
        }

    monkeypatch.setattr(psutil, "net_if_addrs", entries)
    monkeypatch.setattr(psutil, "net_if_stats", states)
    return interfaces


@pytest.mark.parametrize(
    ("listening", "hosts"),
    [
        ([EVERYWHERE], ["192.168.1.23", "10.8.0.6"]),
        ([EVERYWHERE_V6], ["[fd12::23]"]),
        ([EVERYWHERE, EVERYWHERE_V6], ["192.168.1.23", "10.8.0.6", "[fd12::23]"]),
        (["http://10.8.0.6:8000"], ["10.8.0.6"]),
        (["http://127.0.0.1:8000"], []),
    ],
)
def test_the_wifi_comes_first_among_the_addresses_listened_on(laptop, settings, listening, hosts):
    settings.LISTENING_ON = listening
    assert network_urls() == [f"http://{host}:8000" for host in hosts]


@pytest.mark.parametrize(("both", "first"), [(True, "192.168.1.23"), (False, "[fd12::23]")])
def test_a_server_on_ipv6_gives_ipv4_too_only_if_it_takes_it(
    laptop, settings, monkeypatch, both, first
):
    monkeypatch.setattr(addresses.os, "environ", {})
    settings.LISTENING_ON = []
    listener = SimpleNamespace(getsockname=lambda: ("::", 8000), getsockopt=lambda *_: not both)
    addresses.publish(listener)
    assert f"open http://{first}:8000/" in addresses.directions(listener)


def test_the_site_answers_only_to_this_machines_addresses_and_names(
    laptop, settings, monkeypatch, client, db
):
    def answered(*hosts):
        pages = {host: client.get("/healthz", headers={"Host": f"{host}:8000"}) for host in hosts}
        return [host for host, page in pages.items() if page.status_code == 200]

    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    ours = ["192.168.1.23", "[fd12::23]", "172.17.0.1", "attic", "Attic.local", "attic.lan"]
    settings.ALLOWED_HOSTS, settings.LISTENING_ON = [], ["http://127.0.0.1:8000"]
    assert answered("127.0.0.1", *ours) == ["127.0.0.1"]

    settings.LISTENING_ON = [EVERYWHERE, EVERYWHERE_V6]
    assert answered(*ours, "rebound.example", "attic.local.example", "10.0.0.5", "*") == ours

    laptop["wlan0"] = ("up,broadcast", "10.0.0.5")
    assert answered("10.0.0.5") == ["10.0.0.5"]


def people_page(table, host):
    url = campaign_url("people:members", table)
    return client_for(table.dm).get(url, headers={"Host": f"{host}:8000"}).text


@pytest.mark.parametrize(
    ("browsed", "shared"),
    [
        ("127.0.0.1", "192.168.1.23"),
        ("localhost", "192.168.1.23"),
        ("0.0.0.0", "192.168.1.23"),
        ("10.8.0.6", "10.8.0.6"),
        ("laptop.local", "laptop.local"),
    ],
)
def test_the_link_and_its_code_lead_where_phones_can_go(table, laptop, settings, browsed, shared):
    settings.LISTENING_ON, settings.ALLOWED_HOSTS = [EVERYWHERE], ["*"]
    invite(table.dm, uuid4())
    link = f"http://{shared}:8000{table.campaign.invitations.get().get_absolute_url()}"
    html = people_page(table, browsed)
    assert f'value="{link}"' in html
    [modules] = re.findall(r' d="[^"]+"', segno.make_qr(link, error="m").svg_inline())
    assert modules.partition("h")[2] in html
    assert "Phones cannot reach" not in html


def test_the_link_follows_the_laptop_from_one_network_to_another(table, laptop, settings):
    settings.LISTENING_ON = [EVERYWHERE]
    invite(table.dm, uuid4())
    del laptop["tun0"], laptop["wlan0"]
    assert "Phones cannot reach" in people_page(table, "127.0.0.1")
    laptop["wlan0"] = ("up,broadcast", "10.0.0.5")
    assert "http://10.0.0.5:8000/" in people_page(table, "127.0.0.1")
