"""After an undo, shifts the dates on sheets so that conditions and the like keep their length.

Each date is the one written by the latest standing entry that set it, minus the days of every
advance that came before that entry and has since been undone. The order of undos does not matter.
"""

from collections.abc import Iterable

from django.db.models import Q

from calendar_app.access import advances_of
from campaign.models import Action
from characters import ledger
from characters.models import Holder, LedgerEntry
from characters.models.ledgers import ledgers
from rules.character.state import State
from rules.formats.dates import DatePath, dates_in, with_dates, without_expired
from rules.game import Game

REDATED = "Moved back with the date"
EXPIRED = "Ran out meanwhile"


def redate(act: Action, holders: Iterable[Holder]) -> None:
    """Shift the holders' dates and end what has expired. Call it after recording the undo."""
    system = act.campaign.system
    undos = advances_of(act.campaign).exclude(undoes=None)
    rewound = list(undos.values_list("undoes__action", "action", "days"))
    for holder in holders:
        state = holder.state
        if rewound:
            dates = {
                path: day + sum(days for first, stop, days in rewound if first <= action < stop)
                for path, (day, action) in _as_written(system, holder).items()
            }
            state = with_dates(system, state, dates)
        if state != holder.state:
            ledger.record(act, holder, state, REDATED)
        expire(act, holder)


def changed_since(done: Action) -> list[Holder]:
    """The holders that an action, or any after it, has written to. Deleted ones too."""
    holders: list[Holder] = []
    for holder_model, entry_model in ledgers().items():
        written = entry_model.objects.filter(action__gte=done.pk).values(entry_model.holder_field)
        of_campaign = holder_model.everyone.filter(campaign=done.campaign_id)
        holders += of_campaign.filter(pk__in=written).order_by("pk")
    return holders


def expire(act: Action, holder: Holder) -> None:
    """End the conditions whose last day passed while they, or the holder, were out of play."""
    state = without_expired(act.campaign.system, holder.state, act.campaign.day)
    if holder.in_play and state != holder.state:
        ledger.record(act, holder, state, EXPIRED)


def _as_written(system: Game, holder: Holder) -> dict[DatePath, tuple[int, int]]:
    """Each date on a sheet as it was set, with the id of the action that set it."""
    sought = set(dates_in(system, holder.state))
    same_line = Q(pk__in=[])
    for section, key, _ in sought:
        same_line |= Q(changes__contains=[{"section": section, "key": key}])
    written = {}
    for entry in holder.ledger.standing().filter(same_line).order_by("-pk").iterator(20):
        before, after = (dates_in(system, _side(entry, side)) for side in ("before", "after"))
        for path in sought & after.keys():
            if after[path] != before.get(path):
                written[path] = after[path], entry.action_id
        if not (sought := sought - written.keys()):
            break
    return written


def _side(entry: LedgerEntry, side: str) -> State:
    """A state that holds only the lines that an entry changed, as they were before or after."""
    sections: dict[str, dict[str, object]] = {}
    for change in entry.changes:
        if change.get(side) is not None:
            sections.setdefault(change["section"], {})[change["key"]] = change[side]
    return State.model_validate(sections)
