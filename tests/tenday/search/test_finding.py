import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import NOTE_LENGTH, Campaign, Member, Role
from characters.models import Character
from journal.models import Page
from rules.systems import GAMES
from tests.factories import make_campaign, make_character
from tests.tenday.search.support import Found, happens, in_journal, write


@pytest.mark.parametrize(
    ("written", "typed", "marked"),
    [
        ("They were smuggling salt", "smuggled", "smuggling"),
        ("He lay dying", "dies", "dying"),
        ("They were smuggling salt", "smuggli", "smuggling"),
        ("To Éowyn", "EOWYN", "Éowyn"),
        ("To Eowyn", "Éowyn", "Eowyn"),
        ("To E\u0301owyn", "Éowyn", "E\u0301owyn"),
        ("At Ørnsborg", "ornsborg", "Ørnsborg"),
        ("Down the Hauptstraße", "hauptstrasse", "Hauptstraße"),
        ("Ask Kel’thas", "kelthas", "Kel’thas"),
        ("Ask d'Artagnan", "artagnan", "d'Artagnan"),
        ("It was Zorvan's", "zorvan", "Zorvan's"),
        ("Ask Will", "will", "Will"),
        ("Ask Zorvan", "the zorvan", "Zorvan"),
        ("north/zorvan.south <zorvan>", "zorvan", "zorvan"),
        ("See [[Old mill|the windmill]]", "windmill", "windmill"),
        ("彼らは赤い龍を見た", "龍", "龍"),
        ("Там живёт Дракон", "дракон", "Дракон"),
        ("Там живёт Дракон", "дрокон", "Дракон"),
        ("Past the lighthouse", "lighthuose", "lighthouse"),
        ("Past the lighthouse", "lighthose", "lighthouse"),
        ("Past the lighthouse", "lightthouses", "lighthouse"),
        ("Past the lighthouse", "kighthouse", "lighthouse"),
    ],
)
def test_a_word_of_a_text_is_found_and_marked(table, written, typed, marked):
    write(table.dm, "Wanted", written)
    write(table.dm, "Other", "Nothing to see")

    found = Found(table.player, typed, **{"in": "journal"})

    assert (found.titles, set(found.marks)) == (["Wanted"], {marked})


@pytest.mark.parametrize("typed", ["z", "zarathustra", "zaratustre", "sarathus", "thustra"])
def test_a_title_is_found_by_less_than_a_text_is(table, typed):
    write(table.dm, "Old Zarathustra")
    assert in_journal(table.player, typed) == ["Old Zarathustra"]


def test_a_typo_says_what_it_was_taken_for_and_a_known_word_is_not_one(table):
    write(table.dm, "Coast", "Past the lighthouse")
    write(table.dm, "Cellar", "A vorpal blade")
    write(table.dm, "Attic", "A vorpel blade")

    assert "Showing matches for lighthouse" in Found(table.player, "lighthuose").text
    assert Found(table.player, "vorpal").titles == ["Cellar"]
    assert "Showing" not in Found(table.player, "vorpal").text


def test_every_word_must_be_there(table):
    write(table.dm, "Zorvan", "A ferryman")
    write(table.dm, "Quib", "A ferryman")
    assert in_journal(table.player, "ferryman zorvan") == ["Zorvan"]


def test_titles_of_every_kind_come_first_and_then_the_texts_that_say_most(table):
    write(table.dm, "Often", "Zorvan met Zorvan at Zorvan")
    write(table.dm, "Once", "Zorvan met Lira at noon")
    write(table.dm, "Zorvania")
    write(table.dm, "The tower of Zorvan")
    happens(table.dm, "Zorvan’s feast")
    make_character(table.other, "Zorvan")

    found = Found(table.player, "zorvan")

    assert found.titles == [
        "Zorvan",
        "Zorvan’s feast",
        "The tower of Zorvan",
        "Zorvania",
        "Often",
        "Once",
    ]
    assert "All 6 Characters 1 Journal 4 Events 1" in found.text


def test_a_character_is_found_by_their_details_and_notes(table):
    lira = make_character(table.player)
    details = {"details": {"race": "Quibling"}}
    Character.objects.update(notes="Owes Zorvan a horse", data=lira.data | details)
    assert Found(table.player, "quibling zorvan").titles == ["Lira"]
    assert Found(table.other, "quibling zorvan").titles == []
    Character.objects.update(notes_shared=True)
    assert Found(table.other, "quibling zorvan").titles == ["Lira"]


@pytest.mark.parametrize("game", GAMES)
def test_each_games_rules_are_found(table):
    name = max((skill.name for skill in table.campaign.system.rulebook.skills.values()), key=len)
    assert Found(table.spectator, name).titles[0] == name


def test_rules_are_found_by_other_names_by_typos_and_as_the_house_has_them(table):
    own = {"hawking": {"name": "Hawking", "group": "Outdoors", "rating_base": "10"}}
    Campaign.objects.update(house_rules={"skills": own})

    assert "Sex Appeal Skills Also called Seduction" in Found(table.player, "seduction").text
    assert Found(table.player, "stelth").titles[0] == "Stealth"
    assert "Hawking House rule" in Found(table.player, "hawking").text


def test_a_snippet_is_plain_text_from_where_the_words_are(table):
    filler = "and so on " * 40
    write(table.dm, "<i>Notes</i>", f"Zorvan {filler}\n## **Zorvan** <img src=x> _quib_ {filler}")

    found = Found(table.player, "zorvan quib")

    assert found.titles == ["<i>Notes</i>"]
    assert "…so on and so on and so on and so on Zorvan <img src=x> quib and" in found.text
    assert "<img" not in found.html


def test_rows_are_found_however_they_were_written(table):
    Page.objects.bulk_create([Page(campaign=table.campaign, title="Map", text="Zorvan")])
    assert in_journal(table.player, "zorvan") == ["Map"]

    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL search_path = ''")
        cursor.execute("UPDATE public.journal_page SET title = 'Chárt', text = 'Quib'")
        cursor.execute("RESET search_path")

    assert in_journal(table.player, "zorvan") == []
    assert in_journal(table.player, "chart quib") == ["Chárt"]


def test_the_longest_page_can_be_saved_and_searched(table):
    text = " ".join(f"é{number}s" for number in range(NOTE_LENGTH // 4))
    write(table.dm, "Long", text[:NOTE_LENGTH], dm_text=text[-NOTE_LENGTH:])
    assert in_journal(table.dm, "e24999s") == ["Long"]


def test_many_matches_come_in_pages_that_miss_none(table):
    titles = [f"Zorvan {number}" for number in range(205)]
    Page.objects.bulk_create(Page(campaign=table.campaign, title=title) for title in titles[:45])
    pages = [Found(table.player, "zorvan", page=number) for number in (1, 2, 3)]
    assert sorted(title for page in pages for title in page.titles) == sorted(titles[:45])
    assert ["Next" in page.text for page in pages] == [True, True, False]

    Page.objects.bulk_create(Page(campaign=table.campaign, title=title) for title in titles[45:])
    assert "Journal 200+" in Found(table.player, "zorvan").text


def test_queries_grow_with_neither_hits_nor_campaigns(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert Found(table.player.user, "zorvna").titles
        return len(made)

    write(table.dm, "Zorvan")
    queries()
    before = queries()
    for number in range(3):
        campaign = make_campaign(f"Campaign {number}")
        seat = Member.objects.create(campaign=campaign, user=table.player.user, role=Role.PLAYER)
        write(seat, "Zorvan")
        happens(seat, "Zorvan")
    assert queries() == before


def test_no_query_is_a_server_error(table):
    write(table.dm, "Zorvan", "The ferryman")
    odd = ["'", '"zorvan', "a & !(b | c:*) <-> d", "\\", "a\0b", "%s %(word)s {held}", "the of"]
    odd += ["龍", "🐉", "\u0301", "x" * 5000, "abcd " * 500, "\ufdfa" * 200, "1e5 -3", "ŉŉŉŉ"]
    for words in odd:
        assert Found(table.dm, words, page=words, **{"in": words}).text
    assert Found(table.dm, '"Zorvan" & !\0ferryman:*').titles == ["Zorvan"]
