"""A campaign's history names people who have no account here: it was imported, or they left."""

from uuid import uuid4

from campaign.models import User


def stand_in(name: str) -> User:
    """A user who bears a name and can never log in."""
    return User.objects.create_user(f"absent-{uuid4().hex}", display_name=name, is_active=False)
