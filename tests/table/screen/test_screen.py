"""Stats are 12 and secondary stats 6. A skill adds 2 a level, or takes 2 off when untrained."""

from uuid import uuid4

import pytest
from django.utils.html import escape

from campaign.models import Campaign
from characters.conditions.services import wound
from characters.entry.services import send_back
from characters.history.services import undo
from characters.points.services import spend
from rules.catalogue.rulebook import SkillRef
from rules.checks.rolls import Attempt
from rules.errors import Refusal
from rules.sheet.comparison import Ability, ability_of, find_ability, guesses
from rules.systems import GAMES, get_system
from table.calls.services import call_for
from table.encounters.play import next_round
from table.encounters.services import Newcomers, prepare
from table.screen.party import PartyRow, ranking
from tests.characters.pages import Page, campaign_url, fresh, queries, url, visit
from tests.factories import HTMX, client_for, make_character

RULES = get_system("world-of-empire").rulebook


@pytest.fixture
def oren(table):
    return make_character(
        table.other,
        "Oren",
        skills="Stealth 3\nMusician (Drum) 1\nMusician (Horn) 2\nRiverish 4",
        traits="Very Bad Temper\nSqueamish\nGood Direction Sense",
        stats={"luck": 15},
    )


def screen(table, **query):
    return visit(table.dm, campaign_url("screen:index", table, **query))


def best(table, name):
    return visit(table.dm, campaign_url("screen:best", table, name=name))


def give(page, table, to, **typed):
    address, fields = page.form(campaign_url("screen:award", table))
    return Page(page.client, page.client.post(address, fields | typed | {"to": to}, follow=True))


def take_back(table):
    given = table.campaign.actions.filter(kind="award").latest("pk")
    return screen(table).send(campaign_url("screen:take_back", table, given.pk))


def call(table, *characters):
    luck = Attempt(what="stat:luck")
    return call_for(table.dm, uuid4(), characters=characters, attempt=luck, title="Luck").call


def ambush(table, *characters):
    prepare(table.dm, uuid4(), name="The ambush", newcomers=Newcomers(characters))
    return table.campaign.encounters.get()


def points(*characters):
    return [fresh(character).state.points for character in characters]


def test_the_table_gives_each_rating_as_it_would_be_rolled_now(table, lira, oren):
    text = screen(table).text
    assert "Lira 20 to spend" in text
    assert "Lira, Stealth 4 untrained" in text
    assert "Oren, Stealth 12 level 3" in text
    assert "Oren, Luck 15" in text

    wound(table.dm, uuid4(), character=oren, name="Dog bite", minus=3, days=5, note="")
    text = screen(table).text
    assert "Dog bite: −3 on all rolls" in text
    assert "Oren, Stealth 9 level 3" in text
    assert "Oren, Luck 12" in text


@pytest.mark.parametrize("game", GAMES)
def test_a_games_key_ratings_are_things_that_it_rolls(game):
    rulebook = get_system(game).rulebook
    assert rulebook.screen.ratings
    assert all(ability_of(rulebook, each.what).is_rolled for each in rulebook.screen.ratings)


def test_flaws_that_force_a_roll_are_buttons_and_gifts_are_not(table, oren):
    vices = PartyRow(oren).flaws()
    assert [line.trait.key for line, _ in vices] == ["bad_temper", "squeamish"]
    page = screen(table, tap="roll")
    assert "Very Bad Temper Keep your temper vs 10" in page.text
    assert url("rolls:roll", oren, vices[0][1].what) in page.html


@pytest.mark.parametrize(
    ("typed", "what"),
    [
        ("  SNEAK ", "skill:stealth"),
        ("wp", "stat:willpower"),
        ("Strength", "stat:strength"),
        ("persu", "skill:persuasion"),
        ("attentivness", "skill:attentiveness"),
        ("pick-locks", "skill:pick_locks"),
        ("musician", "skill:musician"),
        ("musician: lute", "skill:musician:lute"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, what):
    assert find_ability(RULES, typed).what == what


def test_every_name_and_alias_finds_something_or_offers_what_it_could_be():
    for entry in (*RULES.stats.values(), *RULES.skills.values()):
        assert find_ability(RULES, entry.name).name == entry.name
        for alias in entry.aliases:
            try:
                found = find_ability(RULES, alias)
            except Refusal:
                assert entry.name in guesses(RULES, alias)
            else:
                assert found.name == entry.name or RULES.is_stat(alias)


def test_a_doubtful_name_offers_choices_and_an_unknown_one_says_so(table, lira):
    assert "Which of these do you mean? Pick Locks Pick Pockets" in best(table, "pick").text
    page = best(table, "<b>xyzzy")
    assert "There is no skill or stat called “<b>xyzzy”" in page.text
    assert 'value="&lt;b&gt;xyzzy"' in page.html


def test_the_party_is_ranked_with_the_untrained_and_without_npcs(table, lira, oren):
    make_character(table.dm, "Harl", skills="Stealth 9")
    text = best(table, "sneak").text
    assert text.index("12 level 3 Oren Best") < text.index("4 untrained Lira")
    assert "Harl" not in text
    assert best(table, "willpower").text.count("Best") == 2


@pytest.mark.parametrize(
    ("typed", "name", "level"),
    [
        ("Musician", "Musician (Horn)", 2),
        ("Musician (drum)", "Musician (Drum)", 1),
        ("Riverish", "Riverish", 4),
    ],
)
def test_a_subject_narrows_the_question_and_levels_rank_a_language(lira, oren, typed, name, level):
    first, second = ranking([lira, oren], find_ability(RULES, typed))
    assert (first.character, first.is_best, second.is_best) == (oren, True, False)
    assert name in first.score.ability.name
    assert first.score.line.level == level


def test_nobody_is_best_at_what_nobody_can_try(lira, oren):
    starred = next(s for s in RULES.skills.values() if s.trained_only and s.rating_base)
    places = ranking([lira, oren], Ability(SkillRef(starred)))
    assert [(place.is_best, place.score.can_roll) for place in places] == [(False, False)] * 2


def test_one_press_awards_once_to_one_or_to_all(table, lira, oren):
    npc, page = make_character(table.dm, "Harl"), screen(table)
    for _ in range(2):
        give(page, table, oren.pk)
    assert points(lira, oren) == [20, 1]
    after = give(screen(table), table, "all", points=3, reason="The ferry")
    assert points(lira, oren, npc) == [23, 4, 0]
    assert "+3 Lira, Oren The ferry Undo +1 Oren Undo" in after.text
    assert "Only someone who is in the party" in give(after, table, npc.pk).text


def test_an_award_is_undone_for_everyone_and_only_once(table, lira, oren):
    page = give(screen(table), table, "all", points=3)
    given = table.campaign.actions.get(kind="award")
    assert "Undo" not in take_back(table).text
    assert points(lira, oren) == [20, 0]
    again = page.send(campaign_url("screen:take_back", table, given.pk))
    assert "already been undone" in again.text
    assert points(lira, oren) == [20, 0]


def test_an_award_that_one_has_spent_stays_with_all(table, lira, oren):
    give(screen(table), table, "all", points=3)
    stealth = SkillRef(RULES.skills["stealth"])
    spent = spend(table.other, uuid4(), character=oren, ref=stealth, points=2)
    assert "Oren has only 1 left" in take_back(table).text
    assert points(lira, oren) == [23, 1]

    undo(table.other, uuid4(), entry=spent.entries.get())
    undo(table.dm, uuid4(), entry=lira.entries.get(action__kind="award"))
    take_back(table)
    assert points(lira, oren) == [20, 0]


def test_a_sheet_is_approved_from_the_screen_unless_it_has_changed(table):
    pell = make_character(table.player, "Pell", traits="Nice\nAltruistic", approved=False)
    stale = screen(table)
    assert "exclude each other" in stale.text
    send_back(table.dm, uuid4(), character=pell, reason="Too nice")
    visit(table.player, url("revise", pell)).send(traits="Nice")
    assert "has changed since" in stale.send(url("approve", pell)).text
    screen(table).send(url("approve", pell))
    assert fresh(pell).in_play


def test_a_rating_calls_for_its_roll_or_rolls_it(table, oren):
    calling = campaign_url("calls:new", table, what="skill:stealth", character=oren.pk)
    rolling = url("rolls:roll", oren, "skill:stealth")
    assert escape(calling) in screen(table).html
    assert rolling not in screen(table).html
    assert rolling in screen(table, tap="roll").html
    assert escape(calling) in best(table, "sneak").html


def test_an_open_call_waits_on_the_screen_and_at_its_players_home(table, lira, oren):
    home, called = table.campaign.get_absolute_url(), call(table, oren)
    assert "Oren has a roll to make: Luck" in visit(table.other, home).text
    assert "has a roll to make" not in visit(table.player, home).text
    assert "Luck Waiting for Oren" in screen(table).text

    screen(table).send(campaign_url("calls:rest", table, called.pk))
    assert "Open calls" not in screen(table).text
    assert "has a roll to make" not in visit(table.other, home).text


def test_a_running_encounter_is_one_tap_away_and_a_prepared_one_is_not_told(table, lira):
    home, fight = table.campaign.get_absolute_url(), ambush(table, lira)
    assert "ambush" not in visit(table.player, home).html
    next_round(table.dm, uuid4(), encounter=fight, seen=0)
    for page in (visit(table.spectator, home), screen(table)):
        assert "round 1 The ambush" in page.text
    rules = visit(table.other, campaign_url("compendium:index", table))
    assert "Encounter: Round 1" in rules.text
    assert campaign_url("screen:index", table) not in rules.html


def test_a_quick_npc_shows_what_was_typed_and_older_ones_only_their_names(table):
    for number in range(7):
        visit(table.dm, campaign_url("characters:quick_npc", table)).send(
            name=f"Guard {number}", ratings="Stealth 15\nWillpower 14\nAttack 12"
        )
    text = screen(table).text
    assert "Guard 6 Stealth 15 Willpower 14 Attack 12 Guard 5" in text
    assert "1 more Guard 0 Latest rolls" in text


def test_an_archived_campaigns_screen_offers_no_change(table, lira, oren):
    make_character(table.player, "Pell", approved=False)
    Campaign.objects.update(archived=True)
    page = screen(table)
    assert "Oren, Stealth 12" in page.text
    assert list(page.forms) == ["/accounts/logout/"]
    assert "/rolls/for/" not in page.html
    assert "/calls/new" not in page.html


def test_typing_in_the_panel_fetches_only_the_ranking(table, oren):
    address = campaign_url("screen:best", table, name="luck")
    html = client_for(table.dm).get(address, headers=HTMX | {"HX-Target": "ranking"}).text
    assert "Oren" in html
    assert "<input" not in html


@pytest.mark.slow
def test_the_screen_takes_at_most_twelve_queries_however_much_is_on_it(table):
    def grow(count):
        for number in range(count):
            hero = make_character(table.player, f"Hero {number}", traits="Lazy")
            make_character(table.other, approved=False)
            make_character(table.dm, f"Guard {number}", skills="Stealth 2")
            give(screen(table), table, "all")
            visit(table.player, url("rolls:roll", hero, "stat:luck")).send()
            call(table, hero)

    address = campaign_url("screen:index", table)
    grow(1)
    next_round(table.dm, uuid4(), encounter=ambush(table, make_character(table.other)), seen=0)
    few = queries(table.dm, address)
    grow(7)
    assert queries(table.dm, address) <= few <= 12
