from uuid import uuid4

import pytest

from campaign.models import Campaign, Role, User
from characters.sheet.services import set_portrait
from tests.characters.pages import campaign_url, queries, url, visit
from tests.factories import make_character, seat
from tests.rules.support import BOOK

MARKUP = "<marquee a='\">"


def test_the_sheet_shows_each_number_with_its_parts(table):
    singer = make_character(
        table.player, skills="Singing 3 +5", points=7, stats={"charisma": 18, "willpower": 11}
    )
    text = visit(table.player, url("sheet", singer)).text
    # Presence is (18 + 11) / 4, rounded down. Level 4 costs 2 × 4.
    for shown in ("Singing: rating 13", "Presence 7", "5 of 8 paid", "level 4 of Singing for 3"):
        assert shown in text


@pytest.mark.parametrize("approved", [True, False])
@pytest.mark.parametrize("who", ["dm", "player"])
def test_the_sheet_takes_the_same_few_queries_with_ten_times_the_skills(table, who, approved):
    names = [
        skill.name for skill in BOOK.skills.values() if skill.rating_base and not skill.subject
    ]

    def count(size):
        skills = "\n".join(f"{name} 1" for name in names[:size])
        items = "\n".join(names[:size])
        character = make_character(table.player, skills=skills, items=items, approved=approved)
        assert len(character.state.skills) == size
        return queries(getattr(table, who), url("sheet", character))

    assert count(6) == count(60) <= 12


@pytest.mark.parametrize("route", ["characters:list", "campaign_home", "characters:award"])
def test_a_large_party_takes_no_more_queries_than_a_small_one(table, lira, route):
    small = queries(table.dm, campaign_url(route, table))
    for number in range(4):
        member = seat(table.campaign, f"guest{number}", Role.PLAYER)
        set_portrait(member, uuid4(), character=make_character(member), jpeg=b"jpeg")
        make_character(member, approved=False)
        make_character(table.dm)
    assert queries(table.dm, campaign_url(route, table)) == small


def test_the_dms_notes_reach_no_player(table, lira):
    assert "changeling" in visit(table.dm, url("dm_notes", lira)).send(text="A changeling").text
    for route in ("sheet", "history", "notes", "revise"):
        html = visit(table.player, url(route, lira)).html
        assert "changeling" not in html
        assert "DM’s notes" not in html


def test_a_private_sheet_gives_the_roster_only_a_name(table, lira, private_sheets):
    make_character(table.player, "Pell", approved=False)
    for route in ("characters:list", "campaign_home"):
        page = visit(table.other, campaign_url(route, table))
        assert "Lira" in page.text
        assert not any(secret in page.html for secret in ("Singing", "to spend", "Pell"))


def test_only_those_who_can_change_a_sheet_are_offered_the_means(table, lira):
    def offered(who):
        html = visit(who, url("sheet", lira)).html
        return any(part in html for part in ("/spend/", "/rolls/for/", "/money/", "/correct/"))

    cast = (table.dm, table.player, table.other, table.spectator)
    assert [offered(who) for who in cast] == [True, True, False, False]
    Campaign.objects.update(archived=True)
    assert not any(map(offered, cast))


def test_markup_in_anything_typed_stays_text(table):
    User.objects.update(display_name=MARKUP)
    Campaign.objects.update(name=MARKUP)
    skills, traits = f"Musician ({MARKUP}) 1", f"Phobia ({MARKUP})"
    odd = make_character(
        table.player, MARKUP, skills=skills, traits=traits, items=MARKUP, notes=MARKUP, points=9
    )
    [skill], [item] = odd.state.skills, odd.state.items
    roll = url("rolls:roll", odd, f"skill:{skill}", opposed=1)
    pages = [
        visit(table.dm, url("correct", odd)).send(detail_race=MARKUP, reason=MARKUP),
        visit(table.dm, url("correct", odd)).send(skills=f"{MARKUP} 1"),
        visit(table.dm, url("dm_notes", odd)).send(text=MARKUP),
        visit(table.dm, url("spend", odd, skill)).send(),
        visit(table.dm, url("spend", odd, skill)).send(points=99),
        visit(table.dm, url("add_item", odd)).send(name=MARKUP, note=MARKUP),
        visit(table.dm, url("edit_item", odd, item)),
        visit(table.dm, roll).send(note=MARKUP, their_name=MARKUP, difficulty=0, modifier=99),
        *(visit(table.dm, url(route, odd)) for route in ("history", "notes", "assign", "money")),
        *(
            visit(table.dm, campaign_url(route, table))
            for route in ("campaign_home", "characters:list", "characters:award", "rolls:log")
        ),
    ]
    for page in pages:
        assert page.status == 200
        assert "marquee" not in page.tags, page.path
