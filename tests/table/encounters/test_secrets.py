"""What must never reach a player."""

import re

import pytest

from campaign.models import Campaign
from table.encounters import access, play, services
from table.encounters.models import Line
from tests.characters.pages import campaign_url, visit
from tests.factories import HTMX, client_for, form, make_character
from tests.table.encounters.support import Evening

TOKENS = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{12}\b|\b\w{64}\b"
SERIALS = r'encounters/\d+/|data-revision="[^"]*"'


def all_that_is_shown(member, evening):
    """Every page of a fight that a member can reach, without what is random in it."""
    client, own = client_for(member), evening.url("move", "Lira", "attack")
    urls = [evening.url(), evening.url("account"), evening.url("combatant", "Lira"), own]
    lines = Line.objects.filter(step__encounter=evening.pk).order_by("pk")
    urls += [evening.url("line", None, line.key) for line in lines]
    pages = [client.get(url) for url in urls]
    odds = form(target=evening["Bandit"].id, way="punch")
    pages.append(client.post(evening.url("odds", "Lira", "attack"), odds, headers=HTMX))
    shown = (page.content.decode() for page in pages if page.status_code == 200)
    return [re.sub(f"{TOKENS}|{SERIALS}", "", html) for html in shown]


def differences(table, one, other):
    """Play two fights, one after the other, and say who could tell them apart."""
    seen = []
    for story in (one, other):
        evening = story()
        viewers = (table.player, table.spectator, table.dm)
        seen.append({str(viewer): all_that_is_shown(viewer, evening) for viewer in viewers})
        evening.run(services.end)
    return [viewer for viewer in seen[0] if seen[0][viewer] != seen[1][viewer]]


@pytest.mark.parametrize("initiative", [30, 4, -30])
def test_a_fight_with_someone_hidden_looks_exactly_like_one_without(table, initiative):
    lira = make_character(table.player)

    def story(*, spies):
        evening = Evening(table, lira, foe="Bandit", numbers={"melee_initiative": 2})
        if spies:
            evening.add(
                foe="Bandit", count=2, hidden=True, numbers={"melee_initiative": initiative}
            )
            evening.do("Bandit A", "attack", 30, target="Lira")
            evening.do("Bandit B", "wound", 1, minus=9)
        evening.do("Bandit", "effect", name="Dazed", amount=-1, everyone=True)
        evening.do("Lira", "attack", 20, target="Bandit", by=table.player)
        evening.run(play.end_turn, "Lira", by=table.player, seen=1)
        return evening

    assert differences(table, lambda: story(spies=False), lambda: story(spies=True)) == ["dm"]


@pytest.mark.parametrize("kind", ["quick foe", "NPC", "private sheet"])
def test_no_page_depends_on_a_secret_number(table, kind):
    Campaign.objects.update(open_sheets=False)
    lira = make_character(table.player)

    def story(more):
        if kind == "quick foe":
            numbers = {"attack": 6, "defense": 17, "melee_initiative": 1, "pain_level": 7}
            evening = Evening(
                table, lira, foe="Bandit", numbers={k: n + more for k, n in numbers.items()}
            )
        else:
            stats = dict.fromkeys(["strength", "dexterity", "constitution"], 12 + 2 * more)
            stats["intuition"] = 1 + more
            owner = table.dm if kind == "NPC" else table.other
            evening = Evening(table, lira, make_character(owner, "Bandit", stats=stats))
        evening.do("Lira", "attack", 17, target="Bandit", by=table.player)
        evening.do("Bandit", "attack", 15 + more, target="Lira")
        evening.do("Bandit", "wound", minus=1 + more)
        evening.do("Bandit", "effect", name="Dazed", amount=-1 - more, rounds=2 + more)
        evening.do("Bandit", "exert", cost=1 + more // 2)
        return evening

    assert differences(table, lambda: story(0), lambda: story(2)) == ["dm"]


def test_an_npcs_discipline_is_seen_only_as_casting(table):
    evening = Evening(table, make_character(table.dm, "Kel", skills="Focus 4\nShield"))
    evening.do("Kel", "shield")
    during = visit(table.player, evening.url()).text
    evening.next_round(14, 10)
    after = visit(table.player, evening.url()).text
    assert "Kel Casting" in during
    assert "Kel finishes casting" in after
    assert not re.search("Shield|Made by|rounds", during + after)
    assert "Made by 4" in visit(table.dm, evening.url()).text


def test_someone_hidden_is_as_missing_as_someone_who_never_was(table):
    evening = Evening(table, make_character(table.player), foe="Bandit")
    evening.add(foe="Spy", hidden=True)
    client, attack = client_for(table.player), evening.url("move", "Lira", "attack")
    assert client.get(evening.url("combatant", "Spy")).status_code == 404
    assert client.get(evening.url("combatant", "Bandit")).status_code == 403
    for target in (evening["Spy"].id, "nobody"):
        page = visit(table.player, attack).send(target=target)
        assert page.errors == {"target": "Choose someone who is in the fight."}


def test_what_was_done_in_hiding_stays_out_of_the_account_after_a_reveal(table):
    evening = Evening(table, make_character(table.player), foe="Spy", hidden=True)
    evening.do("Spy", "attack", 2, target="Lira")
    visit(table.dm, evening.url("combatant", "Spy")).send(evening.url("hide", "Spy"))
    text = visit(table.player, evening.url()).text
    assert "Spy appears" in text
    assert "attacks" not in text


def test_players_know_nothing_of_an_encounter_until_it_begins(table):
    evening = Evening(table, make_character(table.player), foe="Bandit", begin=False)
    index = campaign_url("encounters:index", table)
    assert access.running(table.player) is None
    assert visit(table.player, evening.url()).status == 404
    assert "At the ferry" not in visit(table.player, index).text
    evening.next_round()
    assert access.running(table.player) == evening.encounter
    assert "Your turn, Lira" in visit(table.player, index).text
