"""Whatever Tenday writes, Tenday reads: files of things that are as large as it lets them be."""

import json
from uuid import uuid4

import pytest

from calendar_app.arithmetic import Calendar
from campaign.games.access import house_rules_of
from campaign.games.house_rules.services import MAX_SIZE, save_rules
from campaign.models import NOTE_LENGTH
from characters.sheet.services import write_notes
from rules.catalogue.held import HeldSkill
from rules.catalogue.house_rules import HouseRules
from rules.character.state import MAX_MONEY, MAX_POINTS, MAX_QUANTITY, Condition, Item
from rules.formats.house_rules_file import read_rules, write_rules
from tests.characters.files import support as files
from tests.characters.files.test_round_trip import rewrite
from tests.factories import make_character
from tests.journal.timeline.support import now, write
from tests.tenday.archive.archives import exported, imported

# JSON spells the control character in six bytes, and the die takes four.
HEAVY_TEXT = "🎲\1\n\1\1" * (NOTE_LENGTH // 5)


def named(number, length):
    return f"Nº{number} ".ljust(length, "𐐀")


@pytest.fixture
def dm(table):
    """Of a campaign whose house rules are nearly as large as they can be."""
    skill = {"group": "Crafts", "rating_base": "insight", "summary": "x" * 1350}
    skills = {f"s{n}": skill | {"name": f'Lore {n} "odd" 1/2 \\ old'} for n in range(300)}
    rules = HouseRules(skills=skills, tables={"phobias": [f"{n:>0500}" for n in range(100)]})
    assert len(json.dumps(rules.stored)) > 0.95 * MAX_SIZE
    save_rules(table.dm, uuid4(), rules=rules, seen=HouseRules().fingerprint)
    table.campaign.refresh_from_db()
    return now(table.dm)


@pytest.fixture
def hero(table, dm):
    hero = make_character(dm, named(1, 200))
    item = Item(name="", quantity=MAX_QUANTITY, note=named(0, 500))
    condition = Condition(name=named(0, 200), note=named(0, 500))
    state = hero.state.but(
        points=MAX_POINTS,
        money=-MAX_MONEY,
        skills={f"s{n}": HeldSkill(level=99) for n in range(300)},
        items={f"i{n}": item.but(name=named(n, 200)) for n in range(500)},
        conditions={f"noted:{n}": condition for n in range(100)},
    )
    for which in ("notes", "dm_notes"):
        write_notes(dm, uuid4(), character=hero, which=which, text=HEAVY_TEXT)
    return rewrite(table, hero, state)


def test_the_largest_house_rules_come_back_from_their_file(dm):
    rules, game = house_rules_of(dm.campaign), dm.campaign.rules_as_shipped.catalogue
    assert read_rules(write_rules(rules, game).encode(), game) == rules


def test_the_largest_character_comes_back_from_its_file(dm, hero):
    twin = files.imported(dm, files.exported(dm, hero), player="npc")
    assert (twin.state, twin.notes, twin.dm_notes) == (hero.state, HEAVY_TEXT, HEAVY_TEXT)


@pytest.mark.slow
def test_the_largest_calendar_rules_character_and_page_come_back_from_an_archive(dm, hero):
    names = [named(n, 200) for n in range(4400)]
    calendar = Calendar(
        name="Vast",
        periods=[
            {"name": names[n], "days": 5, "aliases": names[400 + 10 * n :][:10]} for n in range(400)
        ],
        name_cycles=[{"name": names[n], "names": names[:500]} for n in range(20)],
    )
    dm.campaign.calendar = calendar.model_dump(mode="json")
    dm.campaign.save()
    write(dm, "Saga", text=HEAVY_TEXT, dm_text=HEAVY_TEXT)
    copy = imported(exported(dm.campaign), dm.user)
    assert (copy.calendar, copy.house_rules) == (dm.campaign.calendar, dm.campaign.house_rules)
    assert copy.characters.get().state == hero.state
    assert copy.pages.get().text == HEAVY_TEXT
