"""Backfills `tag` and `handed_to` on ledger entries that were stored with only a summary.

A migration calls this with historical models, and so does the import of an older archive.
"""

from collections import defaultdict

from django.db.models import Max, QuerySet

from campaign.models import Campaign
from characters.models import Entry

TAGS = {
    "Begun ready-made, with every roll and choice left to Tenday": "ready_made",
    "Could not go back with the others, while deleted": "left_behind",
    "A turn of events": "untold",
}
HANDED_TO = "Handed to "


def tag_entries(campaign: Campaign, entries: QuerySet[Entry]) -> None:
    """`entries` are the campaign's."""
    for summary, tag in TAGS.items():
        entries.filter(summary=summary).update(tag=tag)
    handed = entries.filter(summary__startswith=HANDED_TO)
    if not handed.exists():
        return
    for name, users in _users_by_name(campaign).items():
        if len(users) == 1:
            handed.filter(summary=HANDED_TO + name).update(handed_to=users.pop())
    # A character's latest handover was to its current owner, whatever name the summary has.
    owned = handed.filter(character__is_npc=False).exclude(character__owner=None)
    for _, owner, latest in owned.values_list("character", "character__owner").annotate(Max("pk")):
        handed.filter(pk=latest).update(handed_to=owner)


def _users_by_name(campaign: Campaign) -> dict[str, set[int]]:
    """The ids of present and former members, by username and by display name."""
    users = defaultdict(set)
    for rows, user in ((campaign.members, "user"), (campaign.actions, "actor")):
        people = rows.values_list(user, f"{user}__username", f"{user}__display_name").distinct()
        for pk, *names in people:
            for name in filter(None, names):
                users[name].add(pk)
    return users
