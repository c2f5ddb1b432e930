import json
from uuid import uuid4

import pytest

from campaign.models import Action
from characters.creation.services import start
from characters.models import Character, Status
from rules.errors import Refusal
from rules.formats.character_file import read_character
from tests.characters.commands.sample import RANGER, ranger
from tests.characters.files.support import edited, exported, imported, upload
from tests.characters.pages import fresh, url, visit
from tests.factories import client_for

RAW = RANGER.read_bytes()
LUCKY = {"name": "Sniffles", "note": "Harmless", "effects": [{"targets": ["roll:*"], "amount": 9}]}


def test_a_players_import_waits_and_the_dm_is_shown_what_it_claims(table):
    raw = ranger(
        points=900,
        conditions={"sniffles": LUCKY},
        ratings={"skill:archery": {"name": "Archery", "rating": 77}},
        dm_notes="Give them a castle.",
    )

    hero = imported(table.player, raw, player="npc")

    assert (hero.status, hero.owner, hero.is_npc) == (Status.PENDING, table.player.user, False)
    assert hero.dm_notes == ""
    review = visit(table.dm, url("sheet", hero))
    for claim in (
        "900 skill points",
        "Sniffles: +9 to all rolls",
        "Archery: rating 77",
        "left out",
    ):
        assert claim in review.text
    assert visit(table.other, url("sheet", hero)).status == 404

    after = review.send(url("approve", hero))

    assert fresh(hero).status == Status.PLAYING
    assert "It claims" not in after.text


def test_a_double_click_imports_once_and_an_archived_campaign_not_at_all(table):
    once = uuid4()
    assert imported(table.dm, RAW, once=once) == imported(table.dm, RAW, once=once)

    table.campaign.archived = True
    table.campaign.save()
    assert "archived" in upload(table.dm, RAW).errors["file"]
    assert Character.objects.count() == 1


def test_a_namesake_in_the_party_is_pointed_out_but_not_one_among_the_npcs(table):
    imported(table.dm, RAW, player="npc")
    assert "of this name" not in upload(table.dm, RAW, player=table.player.user_id).text
    assert "of this name" in upload(table.player, RAW).text


def test_a_draft_has_no_file_yet(table):
    draft = (
        start(table.player, uuid4(), name="Nobody", owner=table.player.user).entries.get().character
    )

    assert client_for(table.player).get(url("export", draft)).status_code == 404
    assert "Character file" not in visit(table.player, url("sheet", draft)).text


def condition(**effect):
    return ranger(conditions={"odd": LUCKY | {"effects": [LUCKY["effects"][0] | effect]}})


OWN_SKILL = {"skills": {"kiting": {"name": "Kiting", "group": "Physical", "base_cost": 1}}}
BAD_FILES = {
    "empty": (b"", "is empty"),
    "truncated": (RAW[:200], "cut short"),
    "oversized": (RAW + b" " * 5_000_000, "at most 5 MB"),
    "newer": (ranger(format=2, wings=4), "A newer Tenday"),
    "another game": (ranger(rulebook="the-game"), "is for The Game, and this campaign plays World"),
    "an archive": (b"PK\x03\x04\x14\0\0\0", "campaign archive"),
    "a PDF": (b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "is a picture"),
    "house rules": (b'format = 1\ngame = "percentile"', "not a character file"),
    "a calendar": (b'{"name": "Harptos", "periods": []}', "not a character file"),
    "a NUL": (ranger(notes="a\0b"), "no character of text"),
    "no picture": (ranger(portrait="SGVsbG8="), "not a picture"),
    "no Base64": (ranger(portrait="me.jpg"), "Base64"),
    "a slash": (ranger(conditions={"a/b": LUCKY}), "no slash"),
    "a situation": (condition(when="full_moon"), "Sniffles has an effect"),
    "an amount": (condition(amount=10**30), "An amount"),
    "a rating": (ranger(ratings={"stat:wit": {"name": "Wit", "rating": 1}}), "has Wit"),
    "a habit": (ranger(plan={"habits": {"flossing": True}}), "flossing"),
    "a long day": (ranger(plan={"town": [{"skill": "Archery", "hours": 25}]}), "to 24"),
    "its own rules": (
        ranger(house_rules=OWN_SKILL, skills={"Kiting": 1}, progress={}),
        "needs the house rules of its own campaign",
    ),
}


def test_a_bad_file_is_refused_beside_its_field_and_nothing_is_kept(table):
    for kind, (raw, cause) in BAD_FILES.items():
        assert cause in upload(table.player, raw).errors.get("file", ""), kind

    assert not Character.objects.exists()
    assert not Action.objects.exists()


def test_an_export_cut_anywhere_is_said_to_be_cut_short(table):
    hero = imported(table.dm, ranger(name="Лира }", conditions={"sniffles": LUCKY}))
    raw = exported(table.dm, hero).strip()

    for length in range(1, len(raw)):
        with pytest.raises(Refusal, match="cut short"):
            read_character(raw[:length])


@pytest.mark.parametrize("game", ["wildspace"])
def test_a_record_that_would_break_the_sheet_is_refused(table):
    book = table.campaign.system.rulebook
    stats = {stat.name: stat.usual for stat in book.rolled_stats}
    raw = json.dumps({"format": 1, "rulebook": "wildspace", "name": "Jo", "stats": stats})

    broken = edited(raw, memos={"area": {"name": "Hull", "result": "purple", "day": 1}})

    assert "rules do not allow" in upload(table.player, broken).errors["file"]


def test_a_birthday_that_would_never_come_round_is_pointed_out(table):
    foreign, own = (ranger(details={"Birthday": day}) for day in ("March 3", "Winter 12"))
    assert "March 3, is not in this calendar" in upload(table.dm, foreign).text
    assert "not in this calendar" not in upload(table.dm, own).text
