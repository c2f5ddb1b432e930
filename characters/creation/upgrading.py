"""Backfills `payments` for characters built before sheets recorded what their traits cost."""

from contextlib import suppress
from typing import Any

from django.db.models import QuerySet

from rules.catalogue.house_rules import HouseRules
from rules.character.changes import Difference, stored
from rules.character.state import State
from rules.errors import Refusal
from rules.systems import with_house_rules

BUILDING = ("start", "build", "generate", "send_in")


def record_payments(characters: QuerySet[Any]) -> None:
    """Add the payments to the builder's last ledger entry, priced as the character stood then.

    A migration calls this, so it uses the models' columns and none of their methods.
    """
    for character in characters.filter(draft__isnull=False).exclude(data__has_key="payments"):
        # A damaged ledger is for `verify` to report. Its sheet shows list prices, and says so.
        with suppress(Refusal, LookupError, ValueError):
            _record(character)


def _record(character: Any) -> None:
    entries = character.entries.order_by("pk")
    if not (last := entries.filter(action__kind__in=BUILDING).last()):
        return
    state = State()
    for changes in entries.filter(pk__lte=last.pk).values_list("changes", flat=True):
        state = Difference(changes=changes).applied_to(state)
    house_rules = HouseRules.model_validate(character.campaign.house_rules).model_dump_json()
    system = with_house_rules(character.campaign.game, house_rules)
    if added := Difference.between(state, system.with_payments(character.draft, state)):
        character.data = stored(added.applied_to(State.model_validate(character.data)))
        last.changes += added.model_dump()["changes"]
        character.save(update_fields=["data"])
        last.save(update_fields=["changes"])
