"""Who may do what. Pages and actions ask the same policies, which each app's `access.py` holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Member, Role
from rules.errors import Refusal

M = TypeVar("M", bound=Model)


class Forbidden(Refusal, PermissionDenied):
    """The member may not do that. Unless a form shows it, it is a 403."""


class Hidden(Refusal, Http404):
    """For this member there is no such thing. Unless a form shows it, it is a 404."""


@dataclass(frozen=True, slots=True)
class RolePolicy:
    roles: frozenset[Role]
    refusal: str = ""

    def require(self, member: Member) -> None:
        if member.role not in self.roles:
            raise Forbidden(self.refusal)


MEMBERS = RolePolicy(frozenset(Role))
PLAYERS = RolePolicy(frozenset({Role.DM, Role.PLAYER}), "Spectators can look, but not play.")
DMS = RolePolicy(frozenset({Role.DM}), "Only a DM can do that.")


@dataclass(frozen=True, slots=True)
class RowPolicy(Generic[M]):
    """Which rows a member may name for some purpose."""

    visible: Callable[[Member], QuerySet[M]]
    """The rows that a member may know of, all in their campaign."""
    if_missing: str | Callable[[M], str]
    """The refusal for a row that is not visible. `{}` stands for the row's name."""
    conditions: tuple[tuple[Callable[[Member, M], bool], str], ...] = ()

    def where(self, allows: Callable[[Member, M], bool], refusal: str) -> Self:
        """A stricter policy, which forbids some of the visible rows."""
        return replace(self, conditions=(*self.conditions, (allows, refusal)))

    def allows(self, member: Member, row: M) -> bool:
        """For a row that the member can see."""
        return all(allows(member, row) for allows, _ in self.conditions)

    def require(self, member: Member, row: M) -> M:
        """For a row that the member can see."""
        for allows, refusal in self.conditions:
            if not allows(member, row):
                raise Forbidden(refusal)
        return row

    def get(self, member: Member, pk: int) -> M:
        """Load a row for a view: a 404 if it is hidden, a 403 if it is forbidden."""
        return self.require(member, get_object_or_404(self.visible(member), pk=pk))

    def reread(self, member: Member, rows: Iterable[M]) -> list[M]:
        """Reload and check rows. They come back in the order given, without duplicates."""
        given = {row.pk: row for row in rows}
        found = self.visible(member).in_bulk(given)
        if missing := next((row for pk, row in given.items() if pk not in found), None):
            raise Hidden(
                self.if_missing(missing)
                if callable(self.if_missing)
                else self.if_missing.format(missing)
            )
        return [self.require(member, found[pk]) for pk in given]
