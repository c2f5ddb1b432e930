"""What is happening at the table now, for any page of a campaign."""

from django import template

from campaign.models import Member
from table.encounters.access import has_turn, running
from table.encounters.models import Encounter

register = template.Library()
register.filter("has_turn_in", has_turn)


@register.filter
def running_encounter(member: Member) -> Encounter | None:
    """Cached on the member, which lasts one request, because the header and the page both ask."""
    kept: dict[str, Encounter | None] = vars(member)
    if "running_encounter" not in kept:
        kept["running_encounter"] = running(member)
    return kept["running_encounter"]
