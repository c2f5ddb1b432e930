from django import template

from campaign.models import User
from tenday.backups import automatic

register = template.Library()


@register.inclusion_tag("site/backup_warning.html")
def backup_warning(user: User) -> dict[str, str]:
    """Whoever hosts a site for friends seldom reads its log."""
    return {"failure": automatic.failure() if user.is_owner else ""}
