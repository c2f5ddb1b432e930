from dataclasses import replace

from django.db.models import Q

from campaign.audience import FOR_DMS
from campaign.events.kinds import RowAdded, RowChanged
from characters.access import sheet_secrecy
from characters.models import Character, Entry, Status

_CHARACTERS, _SHEETS = Character.everyone.exclude(status=Status.PURGED), sheet_secrecy()

ENTRY_RECORDED = RowAdded(
    "entry.recorded",
    Entry.objects.all(),
    sheet_secrecy("character__"),
    "character__campaign",
    payload={"character": "character"},
    depends_on={Character: ("character",)},
)
STATUS_CHANGED = RowChanged("character.status_changed", _CHARACTERS, _SHEETS, changes_readers=True)
"""The character was sent in, approved, retired, handed over, deleted or restored."""
PLAN_CHANGED = RowChanged("character.plan_changed", _CHARACTERS, _SHEETS)
PORTRAIT_CHANGED = RowChanged("character.portrait_changed", _CHARACTERS, _SHEETS)
NOTES_CHANGED = RowChanged(
    "character.notes_changed",
    _CHARACTERS,
    replace(_SHEETS, public=_SHEETS.public & Q(notes_shared=True)),
)
NOTES_SHARED = RowChanged(
    "character.notes_shared", _CHARACTERS, NOTES_CHANGED.secrecy, changes_readers=True
)
"""The notes were shared, or stopped being shared."""
SECRETS_CHANGED = RowChanged(
    "character.secrets_changed", _CHARACTERS, replace(FOR_DMS, present=_SHEETS.present)
)
"""The DM's notes, or whether an NPC is shown."""
