"""Placeholder users, for people in a campaign's history who were imported or have left."""

from uuid import uuid4

from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet

from campaign.models import User

PREFIX = "absent-"


def _unsaved(name: str) -> User:
    user = User(username=f"{PREFIX}{uuid4().hex}", display_name=name, is_active=False)
    user.set_unusable_password()
    return user


def create_absent_user(name: str) -> User:
    """A user who bears a name and can never log in."""
    user = _unsaved(name)
    user.save()
    return user


def replace(user: User, name: str) -> None:
    """Overwrite a user's row with a placeholder, so that foreign keys to it stay valid."""
    successor = _unsaved(name)
    successor.pk = user.pk
    successor.save(force_update=True)


def absent_users() -> QuerySet[User]:
    return User.objects.filter(is_active=False, username__startswith=PREFIX)


def unreferenced() -> QuerySet[User]:
    """The absent users that nothing points to any more."""
    users = absent_users()
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            rows = relation.field.model._base_manager  # noqa: SLF001 (deleted rows count too)
            users = users.exclude(Exists(rows.filter(**{relation.field.name: OuterRef("pk")})))
    return users
