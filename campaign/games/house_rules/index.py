"""The page that lists every house rule."""

from django.http import HttpRequest, HttpResponse

from campaign.access import members_only
from campaign.games.access import readable_rulebook
from campaign.games.compendium.search import LONGEST_QUERY
from campaign.games.house_rules import listing
from campaign.models import Member
from campaign.rendering import page
from rules.catalogue.house_rules.sections import SECTIONS

ADDABLE = ("skills", "traits", "packages", "tables", "situations")


@members_only
def index(request: HttpRequest, member: Member) -> HttpResponse:
    """Lines that `q` misses are only hidden, so that typing can show them again."""
    rulebook = readable_rulebook(member)
    groups = listing.groups(rulebook, member.campaign.rules_as_shipped)
    query, chosen = request.GET.get("q", "")[:LONGEST_QUERY], request.GET.get("standing")
    standings = listing.standings(groups)
    return page(
        request,
        member,
        "house_rules/index.html",
        rulebook=rulebook,
        groups=groups,
        has_own=any(group.title == listing.OWN for group in groups),
        standings=standings,
        chosen=next((key for key, *_ in standings if key == chosen), ""),
        query=query,
        missed={line.entry.anchor for g in groups for line in g.lines if not line.has(query)},
        addable=[(key, SECTIONS[key].called(rulebook)) for key in ADDABLE],
    )
