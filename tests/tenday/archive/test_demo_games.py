"""The four demo campaigns go out and come back, and play on."""

import re
from uuid import uuid4

import pytest
from django.db import connection, transaction

from calendar_app.access import advances_of
from campaign.models import Campaign, Role, User
from characters import ledger
from characters.models import Character
from downtime.advancing.services import advance, undo_advance
from rules.errors import Refusal
from rules.expressions.dice import RandomDice
from rules.systems import GAMES
from table.calls.services import answer_rest
from table.encounters import play
from table.encounters.services import take_back
from tenday.archive.contents import TABLES
from tenday.demo import ensure_demo
from tests.tenday.archive.archives import as_text, exported, imported, opened, timeless

pytestmark = pytest.mark.slow

FIRST_ID = 77_700_000
"""Every id on the exporting site starts with digits that nothing else in a demo has."""


def start_ids_at(first):
    with connection.cursor() as cursor:
        for model in (User, *(table.model for table in TABLES)):
            if not model._meta.pk.is_relation:
                # Unlike setval, this is rolled back with the test.
                cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [model._meta.db_table])
                cursor.execute(f"ALTER SEQUENCE {cursor.fetchone()[0]} RESTART WITH {first}")


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        start_ids_at(FIRST_ID)
        ensure_demo("exported")
        yield
        transaction.set_rollback(True)


@pytest.fixture(params=GAMES)
def original(request, demo, db):
    return Campaign.objects.get(game=request.param)


def attempt(service, *args, **kwargs):
    try:
        with transaction.atomic():
            service(*args, **kwargs)
    except Refusal as refusal:
        return refusal.message
    return "done"


def play_on(campaign):
    """Do what leans on the past, with the same dice each time, and say how each thing ended."""
    dm, dice = campaign.members.filter(role=Role.DM).earliest("pk"), RandomDice(7)
    ends = [
        attempt(answer_rest, dm, uuid4(), call=call, dice=dice)
        for call in campaign.calls.filter(roll_requests__standing="waiting")
        .distinct()
        .order_by("pk")
    ]
    for fight in campaign.encounters.filter(phase="running"):
        step_id = fight.steps.latest("pk").pk
        ends.append(attempt(take_back, dm, uuid4(), encounter=fight, step_id=step_id))
        fight.refresh_from_db()
        seen = fight.fight.round
        ends.append(attempt(play.next_round, dm, uuid4(), encounter=fight, seen=seen, dice=dice))
    if latest := advances_of(campaign).standing().first():
        ends.append(attempt(undo_advance, dm, uuid4(), advance_id=latest.pk))
    ends.append(attempt(advance, dm, uuid4(), days=5, dice=dice))
    return ends, [(each.name, each.data) for each in campaign.characters.order_by("pk")]


def test_export_import_export_is_equal_and_the_copy_plays_on_as_the_original(original, importer):
    first = exported(original)
    assert not re.findall(rf"\b{FIRST_ID // 10_000}\d{{4}}\b|/campaigns/", as_text(first))

    copy = imported(first, importer)

    assert timeless(exported(copy)) == timeless(first)
    for table in TABLES:
        assert table.all_rows(copy).count() == table.all_rows(original).count(), table.name
    for character in Character.everyone.filter(campaign=copy):
        assert ledger.replay(character.entries.order_by("pk")) == character.state
    ends, sheets = play_on(copy)
    assert "done" in ends
    assert (ends, sheets) == play_on(original)


@pytest.mark.parametrize("open_sheets", [True, False], ids=["open", "closed"])
def test_a_players_copy_has_no_hidden_numbers_and_imports(original, importer, open_sheets):
    Campaign.objects.update(open_sheets=open_sheets)
    player = original.members.get(user__username="player1")
    content = exported(player)

    files = opened(content)
    own = {each.name for each in original.characters.filter(owner=player.user, is_npc=False)}
    party = {each.name for each in original.characters.filter(is_npc=False)}
    with_numbers = {row["name"] for row in files["characters.jsonl"] if row["data"]}
    assert with_numbers
    assert with_numbers <= (party if open_sheets else own)
    closed = {each.name for each in original.characters.all()} - with_numbers
    stages = [stage for row in files["rolls.jsonl"] for stage in row["rolled"]["stages"]]
    throws = [throw for stage in stages for throw in stage["throws"]]
    details = [detail for row in files["lines.jsonl"] for detail in row["data"].get("details", [])]
    throws += [detail["throw"] for detail in details if "throw" in detail]
    assert closed.isdisjoint(throw["who"] for throw in throws)
    assert "blind" not in {row["audience"] for row in files["rolls.jsonl"] + files["throws.jsonl"]}
    assert '"numbers"' not in as_text(content)

    copy = imported(content, importer)
    assert {each.name for each in copy.characters.filter(owner=importer)} == own
