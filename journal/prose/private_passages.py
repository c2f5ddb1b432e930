"""Where a writer's private passages go when they save."""

from django.template.defaultfilters import pluralize

from campaign.models import NAME_LENGTH, Member


def destination(member: Member, title: str, count: int) -> str:
    """How many private passages a save moves, and where to."""
    notes = f"“{titled(title, PRIVATE_NOTES)}”" if title else "a page of their own"
    place = "the DM’s part" if member.is_dm else f"{notes}, which only you can read"
    return f"{count:,} private passage{pluralize(count)} to {place}"


PRIVATE_NOTES = " (private notes)"


def titled(title: str, ending: str) -> str:
    return title[: NAME_LENGTH - len(ending)] + ending
