"""The journal as a book, for one reader."""

from collections.abc import Callable
from io import BytesIO
from zipfile import ZipFile

from django.template.loader import render_to_string

from calendar_app.clock import today
from campaign.jobs.models import Job
from campaign.jobs.tasks import File, Progress
from campaign.models import Member
from campaign.subprocesses import OverLimit
from characters.access import APPROVED, known_characters
from characters.printing.printout import file_name
from characters.printing.typesetter import typeset_book
from journal.book.contents import parts_of
from journal.book.volumes import Volume, volumes_of
from journal.models import Page
from journal.prose.paper import PrintRenderer
from journal.timeline.sources import public_viewer
from rules.errors import Refusal

# A volume's progress, in hundredths, when each stage ends. What remains is to write its file.
READ, LAID_OUT, DONE = 15, 85, 100
LETTERS_A_PAGE, LETTERS_A_HEADING = 2_400, 400


def make_book(job: Job, progress: Progress, *, paper: str, for_everyone: bool) -> File:
    member = job.member
    if for_everyone:
        reader, edition = public_viewer(member.campaign), "The players’ edition"
    else:
        reader, edition = member, "The DM’s edition" if member.is_dm else f"The copy of {member}"
    name = file_name(f"{member.campaign} – chronicle{' with secrets' if reader.is_dm else ''}")
    pdfs = book_pdfs(reader, edition, paper, progress)
    if len(pdfs) == 1:
        return File(name, "application/pdf", BytesIO(pdfs[0]))
    stem = name.removesuffix(".pdf")
    with ZipFile(file := BytesIO(), "w") as packed:
        for number, pdf in enumerate(pdfs, 1):
            packed.writestr(f"{stem}, volume {number}.pdf", pdf)
    said = f"The chronicle fills {len(pdfs)} volumes, each a PDF in this zip file."
    return File(f"{stem}.zip", "application/zip", file, said)


def book_pdfs(reader: Member, edition: str, paper: str, progress: Progress) -> list[bytes]:
    """A PDF for each volume."""
    if not (volumes := volumes_of(reader, parts_of(reader))):
        raise Refusal("No page of the journal is open to everyone, so this edition would be empty.")
    party = known_characters(reader).filter(is_npc=False, status__in=APPROVED)
    context = {
        "campaign": reader.campaign,
        "today": today(reader.campaign),
        "edition": edition,
        "paper": paper,
        "party": [*party.values_list("name", flat=True)],
        "volume_count": len(volumes),
        "volume_of": {page.pk: volume.number for volume in volumes for page in volume.pages},
    }
    pdfs: list[bytes] = []

    def report(hundredths: int) -> None:
        progress(DONE * len(pdfs) + hundredths, DONE * len(volumes))

    for volume in volumes:
        try:
            pdfs.append(_volume_pdf(reader, volume, context, report))
        except OverLimit:
            raise Refusal(
                "The book took too much memory or time to typeset. Its heaviest page there is "
                f"“{volume.heaviest}”: divide that into several pages, and make the book again."
            ) from None
        report(0)
    return pdfs


def _volume_pdf(
    reader: Member, volume: Volume, context: dict[str, object], report: Callable[[int], None]
) -> bytes:
    dates = [article.date for article in volume.articles if article.date]
    own = {
        "volume": volume,
        "dates": [*dict.fromkeys(map(str, dates[:1] + dates[-1:]))],
        "texts": _texts(reader, volume.pages, report),
    }
    letters = sum(_length(reader, page) for page in volume.pages)
    expected = 2 + len(volume.parts) + letters / LETTERS_A_PAGE

    def laid_out(count: int) -> None:
        report(READ + round((LAID_OUT - READ) * min(1, count / expected)))

    return typeset_book(render_to_string("book/chronicle.html", context | own), laid_out)


def _texts(
    reader: Member, pages: list[Page], report: Callable[[int], None]
) -> dict[int, dict[str, str]]:
    prose = PrintRenderer(reader, pages)
    texts: dict[int, dict[str, str]] = {}
    for done, page in enumerate(pages):
        report(READ * done // len(pages))
        texts[page.pk] = {"text": prose.render(page), "dm_text": prose.render(page, dm_part=True)}
    return texts


def _length(reader: Member, page: Page) -> int:
    return LETTERS_A_HEADING + len(page.text) + (len(page.dm_text) if reader.is_dm else 0)
