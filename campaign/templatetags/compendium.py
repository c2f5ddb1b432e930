"""Filters for the entries of a rulebook."""

from django import template

from campaign.games.compendium import contents, wording
from campaign.games.compendium.contents import Entry
from rules.catalogue.house_rules import sections
from rules.catalogue.rulebook import Rulebook
from rules.catalogue.schema import Chart, Table

register = template.Library()
register.filter("chart_rows", wording.chart_rows)
register.filter("changeable_in", sections.changeable_in)


@register.filter
def route(entry: Entry) -> str:
    """The name of the route to an entry's panel."""
    kind = type(entry).__name__.lower()
    return f"compendium:read_{kind}" if isinstance(entry, Chart | Table) else f"compendium:{kind}"


@register.filter
def gist(entry: Entry, rulebook: Rulebook) -> str:
    return wording.gist(rulebook, entry)


@register.filter
def chapter_title(entry: Entry, rulebook: Rulebook) -> str:
    _, title = contents.place(rulebook, entry)
    return title


@register.filter
def spaced(key: str) -> str:
    return key.replace("_", " ")
