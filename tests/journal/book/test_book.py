import re
from dataclasses import replace
from io import BytesIO
from uuid import uuid4
from zipfile import ZipFile

import pytest
from PIL import Image

from campaign.jobs.models import Job
from campaign.pictures.converting import convert
from campaign.pictures.limits import IN_A_PAGE
from characters.printing import typesetter
from journal.book import volumes
from journal.book.chronicle import book_pdfs
from journal.book.contents import parts_of
from journal.prose import pictures
from tests.characters.pages import campaign_url, visit
from tests.characters.printing.reading import pages_of, paper_of, pictures_in, poppler, text_of
from tests.journal.timeline.support import write

LONG = "The River ran on beneath the mist, and nobody spoke of it.\n\n" * 90


def picture(member, colour):
    file = BytesIO()
    Image.new("RGB", (300, 200), colour).save(file, "PNG")
    file.seek(0)
    act = pictures.add_picture(member, uuid4(), content=convert(file, IN_A_PAGE))
    return pictures.markup(act.token, "A map")


def order(who, **choices):
    job = visit(who, campaign_url("book:chronicle", who)).send(**choices)
    return b"".join(job.client.get(job.path + "file/").streaming_content)


def test_the_story_comes_by_date_and_then_each_kind_by_name(table):
    today = table.campaign.day
    write(table.dm, "Second", kind="recap", day=today - 1)
    write(table.dm, "Undated", kind="recap")
    write(table.dm, "Find Harl", kind="quest", day=today + 1)
    write(table.dm, "First", day=today - 365)
    for title, kind in ("Zed", "person"), ("émile", "person"), ("Inn", "place"), ("Memo", "note"):
        write(table.dm, title, kind=kind)
    assert [(p.title, [a.page.title for a in p.articles]) for p in parts_of(table.player)] == [
        ("The year 3030", ["First"]),
        ("The year 3031", ["Second", "Undated", "Find Harl"]),
        ("People", ["émile", "Zed"]),
        ("Places", ["Inn"]),
        ("Quests", ["Find Harl"]),
    ]


def test_the_book_is_tagged_and_its_contents_and_bookmarks_lead_to_their_pages(table):
    today, steps = table.campaign.day, []
    write(table.dm, "Setting out", kind="recap", day=today, text=LONG + picture(table.dm, "red"))
    write(table.dm, "Coming home", kind="recap", day=today, text="To [[Hovair]]: Река, Łódź.")
    write(table.dm, "Hovair", kind="place", text="<script>A town</script>")
    [pdf] = book_pdfs(table.player, "An edition", "letter", lambda done, total: steps.append(done))
    title_page, contents, *_ = pages = pages_of(pdf)
    assert "The Ferry at Hovair" in title_page
    for title, words in ("Coming home", "Река, Łódź"), ("Hovair", "<script>A town</script>"):
        number = int(re.search(rf"{title}(?: Winter 12)?[ .]+(\d+)", contents)[1])
        assert number > 4
        assert words in pages[number - 1]
        outline = poppler(pdf, "pdftohtml", "-xml", "-i", "-stdout", "-", "-")
        assert f'<item page="{number}">{title}</item>' in outline
    assert pages[3].replace(" ", "").startswith("THEYEAR3031")
    assert pages[4].startswith("Setting out")
    assert re.search(r"Tagged: +yes", poppler(pdf, "pdfinfo", "-"))
    assert (paper_of(pdf), pictures_in(pdf)) == ({"letter"}, 1)
    assert steps == sorted(steps)
    assert len(set(steps)) > len(pages)


@pytest.mark.parametrize(
    ("who", "choices", "words", "picture_count"),
    [
        ("dm", {}, {"Open"}, 0),
        ("dm", {"edition": "own"}, {"Open", "Aside", "Plot", "Letter"}, 2),
        ("player", {}, {"Open"}, 0),
        ("player", {"edition": "own"}, {"Open", "Letter", "Diary"}, 0),
        ("spectator", {"edition": "own"}, {"Open"}, 0),
    ],
)
def test_an_edition_holds_only_what_its_reader_may_see(table, who, choices, words, picture_count):
    dm, chosen = table.dm, {"visibility": "chosen", "readers": [table.player.user]}
    write(dm, "Open", kind="recap", dm_text="Aside " + picture(dm, "red"))
    write(dm, "Plot", kind="faction", visibility="dm", text=picture(dm, "blue"))
    write(dm, "Letter", kind="handout", **chosen)
    write(table.player, "Diary", kind="recap", visibility="author")
    pdf = order(getattr(table, who), **choices)
    assert set(re.findall("Open|Aside|Plot|Letter|Diary", text_of(pdf))) == words
    assert (pictures_in(pdf), paper_of(pdf)) == (picture_count, {"A4"})


def test_an_empty_journal_or_edition_says_so(table):
    address = campaign_url("book:chronicle", table)
    assert "nothing to print yet" in visit(table.dm, address).text
    write(table.dm, "Plot", kind="quest", visibility="dm")
    assert "nothing to print yet" in visit(table.player, address).text
    form = visit(table.dm, address)
    assert "paper" in form.send(paper="a0").errors
    assert "this edition would be empty" in form.send().text
    form.send()
    assert Job.objects.count() == 1


@pytest.mark.slow
def test_a_list_of_100_000_characters_takes_few_pages_and_keeps_every_item(table):
    write(table.dm, "Stores", kind="place", text="- q\n" * 25_000)
    pages = pages_of(order(table.dm))
    assert "".join(pages).count("q") == 25_000
    assert len(pages) < 120  # At an item a line, it is 660.


def test_a_long_book_comes_in_volumes_that_point_to_each_other(table, monkeypatch):
    today = table.campaign.day
    write(table.dm, "Find Harl", kind="quest", day=today - 1, text=LONG)
    write(table.dm, "Coming home", kind="recap", day=today, text="After [[Find Harl]].\n\n" + LONG)
    write(table.dm, "Plot", kind="recap", visibility="dm", text=LONG)
    monkeypatch.setattr(volumes, "MOST_COST", 200)
    with ZipFile(BytesIO(order(table.player))) as packed:
        assert [name[-14:] for name in packed.namelist()] == [", volume 1.pdf", ", volume 2.pdf"]
        first, second = (text_of(packed.read(name)) for name in packed.namelist())
    assert (first.count("nobody spoke"), second.count("nobody spoke")) == (90, 90)
    assert "Volume 1 of 2" in first
    assert "Coming home" not in first
    assert "After Find Harl." in second
    assert "In the story, in volume 1." in second


def test_a_book_past_the_typesetters_limit_names_the_page_to_divide(table, monkeypatch):
    monkeypatch.setattr(typesetter, "TYPESETTERS", replace(typesetter.TYPESETTERS, megabytes=1))
    write(table.dm, "Inn", kind="place", text="Small.")
    write(table.dm, "Saga", kind="place", text=LONG)
    assert "“Saga”: divide" in visit(table.dm, campaign_url("book:chronicle", table)).send().text
