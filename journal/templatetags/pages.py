from django import template

from journal.pages import drafts, listing
from journal.prose.markdown import plain_text

register = template.Library()
register.filter("journal_news", listing.news)
register.filter("draft_shelf", drafts.shelf)


@register.filter
def excerpt(opening: str) -> str:
    """The first words of a text. Its `opening` may end in the middle of a link or a picture."""
    if len(opening) == listing.OPENING_LENGTH and "[" in opening:
        opening = opening[: opening.rindex("[")].rstrip("![")
    prose = (line for line in opening.splitlines() if not line.startswith(("#", "![")))
    return " ".join(plain_text("\n".join(prose)).split())
