from uuid import uuid4

import pytest

from characters import ledger
from characters.creation import services
from characters.entry import services as entry
from characters.models import Character
from rules.errors import Refusal
from rules.expressions.dice import FixedDice, RandomDice
from rules.systems import GAMES
from rules.systems.world_of_empire.creation.builder import OPERATIONS
from tests.characters.pages import campaign_url, fresh, queries, url, visit
from tests.factories import client_for, form
from tests.site.crawling import answer, filled_in, junk_for

THIRTEENS = [6, 7] * 11
OPENING = [*THIRTEENS, 3, 3, 104, 10, 10, 50]
"""Age 21, born on Winter 12, with 25 attribute points and 235 skill points."""


def make(member, character, move, *faces, **answers):
    dice = FixedDice(*faces) if faces else RandomDice(1)
    return services.move(
        member, uuid4(), character=character, move=move, answers=answers, dice=dice
    )


def begin(member, name="Wren"):
    character = (
        services.start(member, uuid4(), name=name, owner=member.user).entries.get().character
    )
    make(member, character, "roll_stats", *OPENING)
    make(member, character, "origins", mortal_fear="Fire")
    return character


@pytest.fixture
def wren(table):
    return begin(table.player)


@pytest.fixture
def finished(table, wren):
    make(table.player, wren, "fill", rest=False)
    services.send_in(table.player, uuid4(), character=wren)
    return wren


def move_page(who, character, move):
    return visit(who, url("build_move", character, move))


def test_a_character_is_made_and_approved_without_javascript(table):
    page = visit(table.player, campaign_url("characters:start", table)).send(name="Wren")
    wren = Character.objects.get()
    assert "Still to do" in page.send(url("build_move", wren, "roll_stats")).text
    move_page(table.player, wren, "origins").send(mortal_fear="Fire")
    move_page(table.player, wren, "fill").send()
    sheet = visit(table.player, url("build_step", wren, "review")).send(url("send_in", wren))
    assert "Waiting for approval" in sheet.text
    visit(table.dm, url("sheet", wren)).send(url("approve", wren))
    assert fresh(wren).in_play
    assert fresh(wren).state == ledger.replay(wren.entries.order_by("pk"))


def test_the_birthday_is_a_day_of_the_campaigns_calendar(wren):
    details = fresh(wren).state.details
    assert (details["birthday"], details["age"]) == ("Winter 12", "21")


def test_an_illegal_choice_says_why_keeps_what_was_typed_and_changes_nothing(table, wren):
    make(table.player, wren, "take:blessed")
    before = fresh(wren).data, fresh(wren).draft, wren.entries.count()
    page = move_page(table.player, wren, "take:famous").send(grade="3:", subject="The flood")
    assert "Attribute points fall 7 short" in page.text
    assert (page.values["subject"], page.values["grade"]) == ("The flood", ["3:"])
    page = move_page(table.player, wren, "take:gifted_at_skill").send(subject="Sining")
    assert "Did you mean Singing" in page.errors["subject"]
    assert (fresh(wren).data, fresh(wren).draft, wren.entries.count()) == before


def test_sending_a_roll_again_does_not_roll_again(table, wren):
    page = move_page(table.player, wren, "roll:painting")
    page.send()
    rolled = fresh(wren).draft
    page.send()
    assert fresh(wren).draft == rolled


def test_nothing_is_bought_at_a_price_that_the_form_did_not_show(table, wren):
    page = move_page(table.player, wren, "learn:painting")
    make(table.player, wren, "take:lazy")
    again = page.send(most="9")
    assert "nothing was spent" in again.text
    assert "Lazy +1 a roll" in again.text
    assert "painting" not in fresh(wren).state.skills
    again.send()
    assert "painting" in fresh(wren).state.skills


def test_two_first_rolls_at_once_give_one_set_of_stats(table, at_once):
    act = services.start(table.player, uuid4(), name="Wren", owner=table.player.user)
    wren = act.entries.get().character
    results = at_once(*[lambda: make(table.player, wren, "roll_stats")] * 2)
    assert sum(isinstance(result, Refusal) for result in results) == 1


def test_nobody_can_undo_a_creation_roll(table, wren):
    roll = make(table.player, wren, "roll:singing", 1).entries.get()
    for who in (table.player, table.dm):
        response = client_for(who).post(url("undo", wren, roll.pk), form())
        assert "not something you can undo" in response.text


def test_an_unfinished_character_cannot_be_sent_in_unless_the_dm_waives_the_rule(table, wren):
    with pytest.raises(Refusal, match="Learn 23 more skills"):
        services.send_in(table.player, uuid4(), character=wren)
    assert "Only the DM" in move_page(table.player, wren, "waive:minimum").text
    move_page(table.dm, wren, "waive:minimum").send(reason="A child")
    services.send_in(table.player, uuid4(), character=wren)
    for route in ("sheet", "history"):
        assert "Waived: The minimum number of skills" in visit(table.dm, url(route, wren)).text


def test_the_dm_sees_restarts_their_dice_and_characters_put_aside(table, wren):
    with pytest.raises(Refusal, match="still making Wren"):
        begin(table.player, "Robin")
    entry.withdraw(table.player, uuid4(), character=wren)
    robin = begin(table.player, "Robin")
    make(table.player, robin, "restart", reason="Too ordinary")
    make(table.player, robin, "roll_stats")
    review, history = (visit(table.dm, url(route, robin)).text for route in ("sheet", "history"))
    assert "Restarts 1" in review
    assert "Wren (withdrawn)" in review
    assert "Too ordinary" in history
    assert history.count("Rolled the stats") == 2


def test_a_returned_character_goes_back_to_the_builder_and_never_to_the_paper_form(table, finished):
    with pytest.raises(Refusal, match="not in the builder"):
        make(table.player, finished, "take:hardy")
    entry.send_back(table.dm, uuid4(), character=finished, reason="Give her a gift")
    client = client_for(table.player)
    page = client.post(url("revise", finished), form(), follow=True)
    assert page.wsgi_request.path == url("build_step", finished, "review")
    assert "Give her a gift" in page.text
    make(table.player, finished, "take:hardy")
    services.send_in(table.player, uuid4(), character=finished)
    assert fresh(finished).status == "pending"


def test_a_character_can_be_taken_back_until_it_is_approved(table, finished):
    visit(table.player, url("sheet", finished)).send(url("reopen", finished))
    assert fresh(finished).status == "draft"
    services.send_in(table.dm, uuid4(), character=finished)
    with pytest.raises(Refusal, match="cannot go back"):
        services.reopen(table.player, uuid4(), character=finished)


def test_a_draft_is_hidden_from_the_other_players(table, wren):
    client = client_for(table.other)
    for address in (url("build", wren), url("build_move", wren, "restart"), url("sheet", wren)):
        assert client.get(address).status_code == client.post(address, form()).status_code == 404
    assert "Wren" not in visit(table.other, campaign_url("characters:list", table)).text
    assert "Wren is not finished" in visit(table.player, table.campaign.get_absolute_url()).text


def test_the_builder_survives_the_dms_corrections(table, wren):
    for move in ("take:unusual_background", "enrol:bard", "qualify"):
        make(table.player, wren, move)
    visit(table.dm, url("correct", wren)).send(skills="Cook 3", traits="Hardy", reason="Tidied")
    for step in ("stats", "origins", "attributes", "package", "skills", "review"):
        assert visit(table.player, url("build_step", wren, step)).status == 200
    assert "Given by the DM" in visit(table.player, url("build_step", wren, "attributes")).text


def test_a_steps_queries_do_not_grow_with_the_character(table, wren):
    address = url("build_step", wren, "skills")
    few = queries(table.player, address)
    make(table.player, wren, "fill")
    assert queries(table.player, address) == few


@pytest.mark.slow
def test_no_junk_in_a_move_is_a_server_error(table, wren):
    client = client_for(table.dm)
    make(table.player, wren, "take:unusual_background")
    moves = [
        "type_stats",
        "origins",
        "take:code_of_honor",
        "take:fat",
        "enrol:bard",
        "learn:musician",
    ]
    for move in moves:
        address = url("build_move", wren, move).replace("%3A", ":")
        assert {answer(client, address, d) for d in junk_for(filled_in(client, address))} <= {
            200,
            302,
        }
    for verb in [*OPERATIONS, "nonsense"]:
        assert answer(client, url("build_move", wren, f"{verb}:nonsense"), form()) in (200, 302)


def test_the_dm_generates_an_npc_from_a_package(table):
    page = visit(table.dm, campaign_url("characters:generate", table))
    sheet = page.send(name="Sergeant Oakes", package="militia")
    assert "NPC, hidden from the players" in sheet.text
    assert "Hand Signals" in sheet.text


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("12th of winter, 3009", "Winter 12"),
        ("day of eternity", "Day of Eternity"),
        ("Winter 91", None),
        ("soon", None),
    ],
)
def test_the_paper_form_keeps_a_birthday_in_the_calendars_words(table, typed, kept):
    page = visit(table.dm, campaign_url("characters:enter", table))
    stats = {name: 12 for name in page.values if name.startswith("stat_")}
    page = page.send(name="Hob", detail_birthday=typed, detail_age="030", **stats)
    if kept:
        assert Character.objects.get().state.details == {"birthday": kept, "age": "30"}
    else:
        assert list(page.errors) == ["detail_birthday"]


def test_packages_can_be_found_and_read_in_the_rules(table):
    assert (
        "Traveling Bard"
        in visit(table.spectator, campaign_url("compendium:index", table, q="bard")).text
    )
    for key, package in table.campaign.system.rulebook.packages.items():
        text = visit(table.spectator, campaign_url("compendium:package", table, key)).text
        assert f"{package.price} skill points" in text


@pytest.mark.parametrize("game", GAMES)
def test_a_ready_made_character_can_be_sent_in_at_once_and_the_dm_is_told(table):
    review = visit(table.player, campaign_url("characters:start", table)).send(
        name="Wren", how="ready"
    )
    wren = Character.objects.get()
    assert "Wren is ready" in review.text
    assert (wren.status, wren.owner, wren.is_npc) == ("draft", table.player.user, False)

    review.send(url("send_in", wren))

    assert fresh(wren).status == "pending"
    seen = visit(table.dm, wren.get_absolute_url()).text
    assert "It began ready-made" in seen
    has_dice = table.campaign.game in ("world-of-empire", "the-game")
    assert ("Rolled here" if has_dice else "The usual ones") in seen
    assert "Typed in" not in seen
    assert ledger.replay(wren.entries.order_by("pk")) == wren.state
