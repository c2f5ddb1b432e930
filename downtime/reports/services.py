from campaign.actions import action
from campaign.models import Action
from characters.models import Bookmark, Journey


@action("read_reports")
def mark_read(act: Action, *, through: Journey) -> None:
    """Take the reports of an advance, and of all before it, off the actor's home page."""
    member = act.campaign.members.get(user=act.actor)
    if not Bookmark.objects.filter(member=member, journey__gte=through.pk).exists():
        Bookmark.objects.update_or_create(member=member, defaults={"journey": through})
