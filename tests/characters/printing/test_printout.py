import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.template.loader import get_template
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from characters.printing.layout import TickBoxes, paragraphs
from characters.printing.printout import PaperSize, Printout
from characters.printing.typesetter import typeset
from rules.character.learning import NextLevel
from rules.formats.character_file import read_character
from rules.systems import GAMES
from rules.values import value
from tests.characters.commands.sample import ranger
from tests.characters.printing.reading import pages_of, paper_of, pictures_in, text_of


def printout(**changes):
    character = read_character(ranger(**changes))
    return Printout(character.system.sheet(character.state), character.name, character.notes)


def bare(**changes):
    return printout(**{"skills": {}, "progress": {}, "traits": [], "equipment": []} | changes)


@pytest.mark.parametrize(("paper", "size"), [(PaperSize.A4, "A4"), (PaperSize.LETTER, "letter")])
def test_a_typical_character_takes_two_sides_with_every_skill_on_the_first(paper, size):
    pdf = printout().pdf(paper)
    front, back = pages_of(pdf)
    assert paper_of(pdf) == {size}
    assert "Wilderness Stealth" in front
    assert "Owes Tam the miller" in back


def test_the_sheet_has_all_that_the_table_needs():
    text = text_of(printout().pdf())
    for expected in (
        "Mortal Fear Deep water",
        "Unspent skill points 14 Money $1,250.50",
        "6 Presence",
        "Against a right-hander +1 +1 0",
        "Singing 14 † 3 Beginner 1/8",
        "† rests on a house rule",
        "At night: +2.",
        "Very Good Voice level 2 6 +1 a level to Singing",
        "24 × Arrow",
        "A tie fails.",
    ):
        assert expected in text
    assert re.search(r"Persuasion 10 ?\+2d6", text)


def test_attributes_are_printed_with_their_remarks_and_their_own_difficulties():
    traits = ["Very Hardy", "Very Lucky (Singing)", "Overconfident", "Very Truthful"]
    text = text_of(bare(traits=traits).pdf())
    for expected in ("Damage Resistance +2. Not in", "for Luck and Singing", "Tell a lie vs 20"):
        assert expected in text


def test_a_discipline_is_printed_with_its_difficulty_and_no_level():
    text = text_of(bare(skills={"Focus": 1, "Armour": 0}).pdf())
    assert "– Known Discipline: difficulty 10 + 2 × points of protection. It takes 10" in text


@pytest.mark.slow
def test_a_huge_character_flows_on_with_its_headers_and_loses_nothing():
    cities = [f"Town{number:03}" for number in range(300)]
    words = [f"word{number:05}" for number in range(10_000)]
    huge = bare(
        name="Ж" * 200,
        skills={f"City Knowledge ({city})": 1 for city in cities},
        equipment=[{"name": "Ф" * 200, "note": "Ю" * 500}],
        notes=" ".join(words),
    )
    pages = pages_of(huge.pdf())
    text = " ".join(pages)
    assert re.findall(r"Town\d+", text) == cities
    assert re.findall(r"word\d+", text) == words
    assert (text.count("Ф"), text.count("Ю")) == (200, 500)
    assert pages[0].count("Ж") - pages[1].count("Ж") == 200
    for number, page in enumerate(pages, start=1):
        assert page.endswith(f"{number} of {len(pages)}")
        assert "Town" not in page or "Skills Rating Level Rank" in page


@pytest.mark.slow
def test_room_to_write_never_costs_a_page():
    for count in range(56, 72, 2):
        skills = {f"City Knowledge (Town {number})": 1 for number in range(count)}
        assert "Roll-offs" in pages_of(bare(skills=skills, notes="").pdf())[-1]


@pytest.mark.parametrize("letter", ["ж", "龍"])
def test_a_note_without_a_space_loses_nothing(letter):
    assert text_of(bare(notes=letter * 5000).pdf()).count(letter) == 5000


@pytest.mark.slow
def test_a_note_of_50_000_lines_does_not_take_a_ream():
    pages = pages_of(bare(notes="ж\n" * 50_000).pdf())
    assert len(pages) < 40
    assert "".join(pages).count("ж") == 50_000


@given(st.lists(st.sampled_from(["a", " ", "\n", "\r\n", "b" * 1400, "c " * 900])).map("".join))
def test_parting_notes_loses_only_white_space(notes):
    assert "".join("".join(paragraphs(notes)).split()) == "".join(notes.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "Łucja Żółć",
        "Nguyễn Thị Ánh",
        unicodedata.normalize("NFD", "Nguyễn Thị Ánh"),
        "Ἀθηνᾶ Οδυσσέας",
        "Василиса Ґонта",
        "李小龍 さくら 홍길동",
        "ليلى بنت حسن",
    ],
)
def test_a_name_in_any_alphabet_is_printed_and_can_be_found(name, caplog):
    first = pages_of(bare(name=name).pdf())[0]
    assert first.count(unicodedata.normalize("NFC", name)) == 2, "as the title and in the footer"
    assert not caplog.records, "WeasyPrint warns of missing glyphs"


@pytest.mark.parametrize(
    ("name", "file_name"),
    [
        ("李小龍", "李小龍.pdf"),
        ('Tam / "the Miller"\r\n', "Tam the Miller.pdf"),
        ("..", "Character.pdf"),
        ("龍" * 200, "龍" * 66 + ".pdf"),
    ],
)
def test_the_file_is_named_after_the_character_as_far_as_a_disk_allows(name, file_name):
    assert bare(name=name).file_name == file_name


def test_what_people_type_stays_text():
    typed = "<b>{{x}}</b>&amp;"
    sheet = bare(name=typed, notes=typed, equipment=[typed], skills={f"Musician ({typed})": 1})
    assert text_of(sheet.pdf()).count(typed) >= 5


def test_a_document_cannot_bring_in_a_file(tmp_path):
    Image.new("RGB", (8, 10)).save(picture := tmp_path / "private.jpg")
    assert pictures_in(typeset(f'<img src="{picture.as_uri()}" alt="">')) == 0


@pytest.mark.slow
def test_players_who_print_at_once_each_get_their_own_sheet():
    names = ["Łucja", "Василиса", "Οδυσσέας", "Maren"]
    with ThreadPoolExecutor() as pool:
        pdfs = pool.map(Printout.pdf, [bare(name=name) for name in names])
    assert all(name in text_of(pdf) for name, pdf in zip(names, pdfs, strict=True))


@pytest.mark.parametrize(("paid", "filled", "empty"), [(0, 0, 8), (3, 3, 5), (-2, 0, 10)])
def test_there_is_an_empty_box_for_each_point_still_due(paid, filled, empty):
    boxes = TickBoxes.for_step(NextLevel(4, value("Price", 8), paid))
    assert (boxes.filled.count("M"), boxes.empty.count("M")) == (filled, empty)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_reminder(game):
    assert get_template(f"printing/games/{game}.html")
