"""Printing a campaign's own characters: one, or the whole party as a job."""

from collections.abc import Iterable
from io import BytesIO

from django.core.cache import caches
from django.db.models import QuerySet
from django.template.loader import render_to_string

from calendar_app.clock import today
from campaign.digests import fingerprint
from campaign.jobs.models import Job
from campaign.jobs.tasks import File, Progress
from campaign.models import Member
from campaign.subprocesses import OverLimit
from characters import access
from characters.models import Character, Portrait, Status
from characters.printing.printout import PaperSize, Printout, file_name
from characters.printing.typesetter import typeset_together
from rules.errors import Refusal


def printable(member: Member) -> QuerySet[Character]:
    """Those in play whose sheets a member may read, with any NPCs after the party."""
    in_play = access.readable_characters(member).filter(status=Status.PLAYING)
    return in_play.order_by("is_npc", "name", "pk")


def printouts(member: Member, characters: Iterable[Character]) -> list[Printout]:
    portraits = Portrait.objects.filter(character__in=characters)
    jpegs = dict(portraits.values_list("character", "jpeg"))
    return [
        Printout(
            character.sheet,
            character.name,
            notes=access.readable_notes(member, character),
            player=str(character.owner or ""),
            campaign=member.campaign.name,
            date=today(member.campaign),
            portrait=bytes(jpegs.get(character.pk, b"")),
        )
        for character in characters
    ]


def printed_sheet(
    member: Member, character: Character, paper: PaperSize, sections: list[str] | None
) -> bytes:
    """A character's PDF, cached until something on it changes."""
    campaign, player = member.campaign, str(character.owner or "")
    shown = (campaign.cache_key, campaign.name, campaign.day, player, paper, sections)
    own = (character.cache_key, access.readable_notes(member, character), character.portrait_tag)
    key = fingerprint(repr((shown, own)))
    content: bytes | None = caches["pdfs"].get(key)
    if content is None:
        [printout] = printouts(member, [character])
        caches["pdfs"].set(key, content := printout.pdf(paper, sections))
    return content


def print_party(
    job: Job,
    progress: Progress,
    *,
    characters: list[int],
    paper: str,
    sections: list[str],
    double_sided: bool,
) -> File:
    member = job.member
    sheets = printouts(member, list(printable(member).filter(pk__in=characters)))
    if not sheets:
        raise Refusal("None of those sheets can be printed any more.")

    title = f"{member.campaign.name} – the party"
    filler = render_to_string("printing/page.html", {"paper": paper}) if double_sided else ""
    htmls = [printout.html(PaperSize(paper), sections) for printout in sheets]
    steps = len(sheets) + 1  # The last step of the progress bar is writing the file.
    try:
        pdf = typeset_together(htmls, title, lambda done: progress(done, steps), filler=filler)
    except OverLimit:
        raise Refusal("That is too much for one PDF. Print half of the sheets at a time.") from None
    names = ", ".join(printout.name for printout in sheets)
    return File(file_name(title), "application/pdf", BytesIO(pdf), f"Ready to print: {names}.")
