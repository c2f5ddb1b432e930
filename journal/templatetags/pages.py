import re

from django import template

from journal.pages import listing
from journal.prose.backlinks import Backlink, backlinks
from journal.prose.markdown import plain_text

# A link or a picture that is cut off by the end of the excerpt.
CUT_SHORT = re.compile(r"!?\[+[^\[\]]*(\]\([^)]*)?\Z")

register = template.Library()
register.filter("journal_news", listing.news)


@register.filter
def excerpt(opening: str) -> str:
    """The first words of a text, without its headings, tables and pictures."""
    lines = CUT_SHORT.sub("", opening).splitlines()
    prose = (line for line in lines if not line.startswith(("#", "|", "![")))
    return " ".join(plain_text("\n".join(prose)).split())


@register.simple_tag(name="backlinks", takes_context=True)
def backlinks_here(context: template.Context) -> list[Backlink]:
    return backlinks(context["member"], context["target" if "target" in context else "page"])
