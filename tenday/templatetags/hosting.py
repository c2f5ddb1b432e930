from django import template

from campaign.models import User
from tenday.hosting import data_folder, database, disk
from tenday.hosting.backups import automatic

register = template.Library()


@register.inclusion_tag("site/hosting_warnings.html")
def hosting_warnings(user: User) -> dict[str, object]:
    """Warn the owner of a failed backup or low disk space, since few owners read the log."""
    if not user.is_owner:
        return {}
    warnings: dict[str, object] = {"failure": automatic.failure()}
    if database.has_less_room_than(disk.LOW):
        folder = data_folder.location()
        warnings |= {"folder": folder, "megabytes": disk.free(folder) // disk.MEGABYTE}
    return warnings
