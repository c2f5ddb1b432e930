"""What an app declares, in its `event_kinds.py`, about each kind of event.

A kind says how to derive an event from its subject's row. The outbox runs that one query to
write an event, to bring it up to date, and to rebuild it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db.models import BigIntegerField, Case, F, Model, Q, QuerySet, Value, When
from django.db.models.functions import Cast, JSONObject

from campaign.audience import Secrecy

M = TypeVar("M", bound=Model)
Sql = tuple[str, tuple[Any, ...]]

COLUMNS = "campaign_id, subject_id, audience, readers, is_hidden, payload, action_id, position"
NO_ACTION = Cast(Value(None), BigIntegerField())


@dataclass(frozen=True, eq=False)
class Kind(Generic[M]):
    name: str
    subjects: QuerySet[M]
    """The rows that such events are about, including deleted ones that can still be restored."""
    secrecy: Secrecy
    campaign: str = "campaign"
    payload: Mapping[str, Any] = field(default_factory=dict)
    """Lookups or expressions. Everyone who can see the event sees these, so put no secret here."""
    depends_on: Mapping[Any, tuple[str, ...]] = field(default_factory=dict)
    """The other models that `secrecy` reads, each with the lookups from the subject to it."""

    def about(self, subjects: QuerySet[M]) -> Q:
        """For filtering events: those of this kind that have one of these subjects."""
        return Q(kind=self.name, subject_id__in=subjects.values("pk"))

    def select(self, which: Q) -> Sql:
        """SQL that selects `COLUMNS` for the event of each subject that matches `which`."""
        present = self.secrecy.present
        rows = self.subjects.filter(which).values_list(
            F(self.campaign),
            F("pk"),
            self.secrecy.audience,
            self.secrecy.readers,
            Case(When(present, then=False), default=True) if present else Value(False),
            JSONObject(**self.payload),
            *self._origin,
        )
        return rows.query.sql_with_params()

    @cached_property
    def select_all(self) -> Sql:
        """Cached, as compiling this query takes longer than running it for a few subjects."""
        return self.select(Q())

    @property
    def _origin(self) -> tuple[Any, Any]:
        return NO_ACTION, NO_ACTION


@dataclass(frozen=True, eq=False)
class RowAdded(Kind[M]):
    """Each subject has one such event, which is known to whoever may know of the subject now."""

    action: str | None = "action"
    position: Any = None
    """An expression for the action id that orders the event, if that is not its `action`."""

    @property
    def _origin(self) -> tuple[Any, Any]:
        action = F(self.action) if self.action else NO_ACTION
        return action, self.position or action


@dataclass(frozen=True, eq=False)
class RowChanged(Kind[M]):
    """A change to an existing row. No other table records it, so it cannot be rebuilt.

    The event is deleted when its subject's readers change, so that revealing a row does not reveal
    its secret history.
    """

    changes_readers: bool = False
    """Whether it can change who may see the subject, so that earlier events need updating."""


def declared() -> tuple[Kind[Any], ...]:
    """Every kind in `settings.EVENT_KINDS`. One action's events are stored in this order."""
    found = (each for name in settings.EVENT_KINDS for each in vars(import_module(name)).values())
    return tuple(dict.fromkeys(each for each in found if isinstance(each, Kind)))


def added(model: type[M]) -> RowAdded[M]:
    """A model's one `RowAdded` kind, for code that stores rows of several models."""
    [kind] = (k for k in declared() if isinstance(k, RowAdded) and k.subjects.model is model)
    return kind
