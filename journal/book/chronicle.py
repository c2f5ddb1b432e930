"""The journal as a book, for one reader."""

from django.template.loader import render_to_string

from calendar_app.clock import today
from campaign.jobs.models import Job
from campaign.jobs.tasks import File, Progress
from campaign.models import Member
from characters.access import APPROVED, known_characters
from characters.printing.printout import file_name
from characters.printing.typesetter import typeset
from journal.book.contents import parts_of
from journal.book.gauge import counting_pages
from journal.models import Page
from journal.prose.paper import Paper
from journal.timeline.everyone import onlooker
from rules.errors import Refusal

# The progress, in hundredths, when each stage ends. What remains is the writing of the file.
READ, LAID_OUT, DONE = 15, 85, 100
LETTERS_A_PAGE, LETTERS_A_HEADING = 2_400, 400


def make_book(job: Job, progress: Progress, *, paper: str, for_everyone: bool) -> File:
    member = job.member
    if for_everyone:
        reader, edition = onlooker(member.campaign), "The players’ edition"
    else:
        reader, edition = member, "The DM’s edition" if member.is_dm else f"The copy of {member}"
    name = file_name(f"{member.campaign} – chronicle{' with secrets' if reader.is_dm else ''}")
    return File(name, "application/pdf", book_pdf(reader, edition, paper, progress))


def book_pdf(reader: Member, edition: str, paper: str, progress: Progress) -> bytes:
    if not (parts := parts_of(reader)):
        raise Refusal("No page of the journal is open to everyone, so this edition would be empty.")
    articles = [article for part in parts for article in part.articles]
    pages = [article.page for article in articles if not article.is_pointer]
    dates = [article.date for article in articles if article.date]
    party = known_characters(reader).filter(is_npc=False, status__in=APPROVED)
    context = {
        "campaign": reader.campaign,
        "today": today(reader.campaign),
        "edition": edition,
        "paper": paper,
        "parts": parts,
        "dates": [*dict.fromkeys(map(str, dates[:1] + dates[-1:]))],
        "party": [*party.values_list("name", flat=True)],
        "texts": _texts(reader, pages, progress),
    }
    expected = 2 + len(parts) + sum(_length(reader, page) for page in pages) / LETTERS_A_PAGE

    def laid_out(count: int) -> None:
        progress(READ + round((LAID_OUT - READ) * min(1, count / expected)), DONE)

    with counting_pages(laid_out):
        pdf = typeset(render_to_string("book/chronicle.html", context), "book.css")
    progress(DONE, DONE)
    return pdf


def _texts(reader: Member, pages: list[Page], progress: Progress) -> dict[int, dict[str, str]]:
    prose = Paper(reader, pages)
    texts: dict[int, dict[str, str]] = {}
    for done, page in enumerate(pages):
        progress(READ * done // len(pages), DONE)
        texts[page.pk] = {"text": prose.render(page), "dm_text": prose.render(page, dm_part=True)}
    return texts


def _length(reader: Member, page: Page) -> int:
    return LETTERS_A_HEADING + len(page.text) + (len(page.dm_text) if reader.is_dm else 0)
