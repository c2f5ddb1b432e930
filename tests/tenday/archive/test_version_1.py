"""`version-1.zip` stands for every archive that people keep. Never write it anew."""

import json
from uuid import uuid4

from django.core.management import call_command
from django.urls import reverse
from django.utils.html import escape

from calendar_app.access import visible_events
from campaign.models import Campaign, User
from characters.history.services import undo
from journal.access import visible_pages
from rules.expressions.dice import FixedDice
from table.rolls.services import retry
from tests.factories import client_for, make_user
from tests.tenday.archive.archives import VERSION_1, exported, imported, opened, packed

SCRIPT = "<script>alert(1)</script>"


def test_it_imports_and_its_past_can_still_be_undone_and_retried(importer):
    namesake = make_user("Asha", display_name="Asha")

    campaign = imported(VERSION_1.read_bytes(), importer)

    seats = [(str(m), m.role, m.user.is_active) for m in campaign.members.order_by("pk")]
    assert seats == [
        ("Morgan", "dm", True),
        ("Asha", "player", False),
        ("Ben", "player", False),
        ("Chiara", "spectator", False),
    ]
    assert not namesake.memberships.exists()
    dm, lira = campaign.members.get(user=importer), campaign.characters.get(name="Lira")
    assert (lira.state.money, lira.notes) == (500, "Owes the ferryman.")
    assert lira.plan["town"][0]["trainer"] == {"character": campaign.characters.get(name="Oren").pk}
    face = reverse("characters:portrait", args=[campaign.pk, lira.pk, lira.portrait_tag])
    assert client_for(dm).get(face).content.startswith(b"\xff\xd8")
    inn = campaign.pages.get(title="The inn")
    assert inn.links.filter(name="lira", to_character=lira).exists()

    undo(dm, uuid4(), entry=lira.entries.get(money=500))
    failed = lira.rolls.get(retry_of__isnull=False)
    third = retry(dm, uuid4(), failed=failed, dice=FixedDice(20, 1, 1)).rolls.get()
    assert third.attempt.number == 3
    assert campaign.characters.get(name="Lira").state.money == 0


def test_it_imports_twice_and_after_being_unpacked_and_packed_again_on_windows(files, importer):
    again = {"__MACOSX/._ferry": b"\0"}
    for name, held in files.items():
        is_table = isinstance(held, list)
        text = (
            "\ufeff" + "".join(f"{json.dumps(row)}\r\n\r\n" for row in held) if is_table else held
        )
        again[f"ferry/{name}".replace("/", "\\")] = text

    for content in (VERSION_1.read_bytes(), packed(again)):
        assert imported(content, importer).pictures.count() == 3
    assert Campaign.objects.count() == 2


def test_its_text_stays_text(files, importer):
    texts = {"name", "title", "text", "dm_text", "notes", "note", "summary", "reason", "stop"}
    for rows in (held for held in files.values() if isinstance(held, list)):
        for row in rows:
            row.update(dict.fromkeys(texts & row.keys(), SCRIPT))

    dm = imported(packed(files), importer).members.get(user=importer)

    campaign, client = dm.campaign, client_for(dm)
    rows = (
        campaign.characters,
        visible_pages(dm),
        visible_events(dm),
        campaign.calls,
        campaign.encounters,
    )
    addresses = [row.get_absolute_url() for each in rows for row in each.all()[:2]]
    routes = ("campaign_home", "rolls:log", "people:members", "archive:absent_members")
    for address in (*addresses, *(reverse(route, args=[campaign.pk]) for route in routes)):
        html = client.get(address).text
        assert escape(SCRIPT) in html, address
        assert SCRIPT not in html


def test_the_commands_import_it_and_export_it_as_it_was(importer, tmp_path, capsys):
    call_command("import_campaign", VERSION_1, "--dm", "Importer", "--json")
    said = json.loads(capsys.readouterr().out)
    assert (said["name"], said["absent"]) == ("The Ferry at Hovair", ["Asha", "Ben", "Chiara"])
    assert User.objects.filter(is_active=True).count() == 1

    call_command("export_campaign", said["id"], tmp_path / "ferry.zip")

    [file] = tmp_path.iterdir()
    assert opened(file.read_bytes())["rolls.jsonl"] == opened(VERSION_1.read_bytes())["rolls.jsonl"]
    assert file.stat().st_mode & 0o777 == 0o600


def test_its_rows_are_in_the_order_of_their_ids_however_its_lines_are_sorted(files, importer):
    backwards = {
        name: held[::-1] if isinstance(held, list) else held for name, held in files.items()
    }
    first, second = (
        opened(exported(imported(packed(each), importer))) for each in (files, backwards)
    )
    for name in ("characters.jsonl", "entries.jsonl", "rolls.jsonl", "links.jsonl"):
        assert first[name] == second[name]
