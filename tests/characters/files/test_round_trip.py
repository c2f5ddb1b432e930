import json
from io import BytesIO, StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command
from PIL import Image

from campaign.games.house_rules.services import save_rules
from campaign.models import Role
from campaign.pictures.converting import convert
from campaign.pictures.limits import PORTRAIT
from characters import ledger
from characters.belongings.services import change_item
from characters.conditions import services as conditions
from characters.creation.services import generate
from characters.entry.services import correct
from characters.models import Character
from characters.sheet.services import set_portrait, write_notes
from downtime.training.services import add_lesson
from rules.catalogue.held import HeldSkill
from rules.catalogue.house_rules import HouseRules
from rules.character.changes import Difference
from rules.character.conditions import effects_on
from rules.character.state import Condition, Item, Rated
from rules.downtime.plans import Lesson, Trainer
from rules.expressions.dice import RandomDice
from rules.systems.percentile.membership import Guild
from tests.characters.files.support import exported, imported, upload
from tests.characters.pages import fresh, url, visit
from tests.factories import client_for, make_campaign, make_character, seat

GAMES = ["world-of-empire", "percentile", "the-game", "wildspace"]


def rewrite(table, character, state):
    difference = Difference.between(fresh(character).state, state)
    correct(table.dm, uuid4(), character=character, difference=difference, reason="Play")
    return fresh(character)


def sheet_of(raw, tmp_path):
    (path := tmp_path / "hero.json").write_bytes(raw)
    call_command("sheet", path, "--json", stdout=(out := StringIO()))
    return json.loads(out.getvalue())


def veteran(table):
    """A generated character, to whom most things that a sheet can hold have happened."""
    dm, book = table.dm, table.campaign.system.rulebook
    package = next(iter(book.packages), "")
    generate(dm, uuid4(), name="Æsa “the Elder”", package=package, dice=RandomDice(7))
    hero = Character.objects.get()
    stat = book.rolled_stats[0].key
    skill = next(s for s in book.skills.values() if s.rating_base and not s.subject)
    state = (
        hero.state.counting("oaths", "Oaths sworn", 2)
        .put("skills", skill.key, HeldSkill(level=0))
        .put("ratings", f"skill:{skill.key}", Rated(name=skill.name, rating=31))
        .put("items", "rope", Item(name="Rope", quantity=2))
        .put("items", "torch", Item(name="Torch"))
    )
    rewrite(table, hero, state.but(points=4, money=-1205))
    change_item(dm, uuid4(), character=hero, item_id="torch", item=Item(name="Rope"))
    blessing = Condition(
        name="Blessed", effects=effects_on(f"stat:{stat}", 2), ends=table.campaign.day + 3
    )
    conditions.add(dm, uuid4(), character=hero, condition=blessing)
    Image.effect_mandelbrot((60, 60), (-2, -1, 1, 1), 20).save(picture := BytesIO(), "PNG")
    set_portrait(dm, uuid4(), character=hero, jpeg=convert(picture, PORTRAIT))
    for which in ("notes", "dm_notes"):
        write_notes(dm, uuid4(), character=hero, which=which, text=f"Some\n\n{which} 🎲")
    return fresh(hero)


@pytest.mark.parametrize("game", GAMES)
def test_a_character_comes_back_whole_and_its_file_has_the_sheets_numbers(table, tmp_path):
    hero = veteran(table)

    raw = exported(table.dm, hero)
    twin = imported(table.dm, raw, player="npc")

    assert twin != hero
    assert exported(table.dm, twin) == raw
    kept = ("name", "state", "plan", "notes", "dm_notes", "portrait_tag", "status", "is_npc")
    assert [getattr(twin, each) for each in kept] == [getattr(hero, each) for each in kept]
    assert bytes(twin.portrait.jpeg) == bytes(hero.portrait.jpeg)
    assert ledger.replay(twin.entries.order_by("pk")) == twin.state
    printed, sheet = sheet_of(raw, tmp_path), hero.sheet
    assert printed["stats"] == {line.stat.name: line.value.total for line in sheet.stats.values()}
    assert {name: line["rating"] for name, line in printed["skills"].items()} == {
        line.ref.name: line.rating and line.rating.total for line in sheet.skills
    }
    assert 31 in [line["rating"] for line in printed["skills"].values()]


def test_what_a_skill_cost_survives_whatever_order_it_is_read_in(table):
    lira = make_character(table.player, skills="Musician (Lute) 4, Musician (Drum) 2 +1")
    both_in_full = {id_: held.but(additional=False) for id_, held in lira.state.skills.items()}
    overpaid = {"singing": HeldSkill(level=1, progress=500)}

    for skills in (lira.state.skills | overpaid, both_in_full):
        lira = rewrite(table, lira, lira.state.but(skills=skills))
        assert imported(table.player, exported(table.player, lira)).state.skills == skills


@pytest.mark.parametrize("game", ["percentile"])
def test_dates_keep_their_distance_from_today_in_another_campaign(table):
    today, tam = table.campaign.day, make_character(table.player, "Tam")
    state = tam.state.put("conditions", "noted:1", Condition(name="Drunk", ends=today + 1))
    tam = rewrite(table, tam, Guild(name="Smiths", skill="hunting", due=today + 20).put_in(state))
    elsewhere = seat(make_campaign(year=1, day_of_year=101, game="percentile"), "far", Role.DM)

    twin = imported(elsewhere, raw := exported(table.player, tam))

    assert twin.state.conditions["noted:1"].ends == 101
    assert Guild.find(twin.state, "smiths").due == 120
    assert exported(elsewhere, twin) == raw


def test_the_file_carries_the_house_rules_but_a_campaign_keeps_its_own(table, tmp_path):
    rules = HouseRules(stats={"presence": "charisma + 1"})
    save_rules(table.dm, uuid4(), rules=rules, seen=HouseRules().fingerprint)
    table.campaign.refresh_from_db()
    raw = exported(table.player, make_character(table.player))
    elsewhere = seat(make_campaign(), "far", Role.DM)

    assert sheet_of(raw, tmp_path)["stats"]["Presence"] == 13
    assert "house rules are not this campaign’s" in upload(elsewhere, raw).text
    assert elsewhere.campaign.characters.get().sheet.stats["presence"].value.total == 6
    assert "house rules are not" not in upload(table.player, raw).text


def test_an_export_holds_nothing_that_its_reader_may_not_see(table):
    lira, master = (
        make_character(table.player),
        make_character(table.dm, "MARKER", skills="Singing 9"),
    )
    write_notes(table.dm, uuid4(), character=lira, which="dm_notes", text="MARKER")
    hired = Trainer(name="Old Wen", level=6, fee=150)
    for place, trainer in (("town", Trainer(character=master.pk)), ("road", hired)):
        lesson = Lesson(skill="singing", hours=2, trainer=trainer)
        add_lesson(table.dm, uuid4(), character=lira, place=place, lesson=lesson)

    for reader in (table.player, table.other, table.spectator):
        assert b"MARKER" not in exported(reader, lira, dm_notes="yes")
        assert client_for(reader).get(url("export", master)).status_code == 404
    assert json.loads(exported(table.dm, lira))["dm_notes"] == "MARKER"
    assert "into the file without them" in visit(table.player, url("sheet", lira)).text
    assert (raw := exported(table.dm, lira, dm_notes="no")) == exported(table.player, lira)
    assert imported(table.player, raw).plan == {
        "town": [{"skill": "singing", "hours": 2}],
        "road": [
            {"skill": "singing", "hours": 2, "trainer": {"name": "Old Wen", "level": 6, "fee": 150}}
        ],
    }

    table.campaign.open_sheets = False
    table.campaign.save()
    assert client_for(table.other).get(url("export", lira)).status_code == 404
