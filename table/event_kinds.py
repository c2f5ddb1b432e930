from dataclasses import replace

from django.db.models import Exists, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from campaign.audience import FOR_DMS, FOR_EVERYONE, Secrecy
from campaign.events.kinds import RowAdded, RowChanged
from characters.access import ROLLS
from characters.models import Character, Roll
from table.calls.access import ROLL_REQUESTS
from table.calls.models import RollRequest
from table.dicebox.access import THROWS
from table.dicebox.models import Message, Throw
from table.encounters.logged import FIGHT_ROLLS, fight_rolls
from table.encounters.models import Encounter, Line, Phase, Step

FIGHT_ROLL_MADE = RowAdded(
    "fight_roll.made",
    fight_rolls(),
    FIGHT_ROLLS,
    "step__encounter__campaign",
    action="step__action",
    depends_on={Character: ("roller_sheet",), Encounter: ("step__encounter",)},
)

_IN_A_ROLL = {Character: ("character", "opponent")}
ROLL_MADE = RowAdded(
    "roll.made",
    Roll.objects.all(),
    ROLLS,
    payload={"character": "character", "opponent": "opponent", "what": KT("asked__what")},
    depends_on=_IN_A_ROLL,
    position=Coalesce("roll_request__defended_in", "action"),
)
ROLL_REVEALED = RowChanged(
    "roll.revealed", Roll.objects.all(), ROLLS, depends_on=_IN_A_ROLL, changes_readers=True
)
THROW_MADE = RowAdded(
    "throw.made", Throw.objects.all(), THROWS, depends_on={Character: ("character",)}
)
MESSAGE_SENT = RowAdded("message.sent", Message.objects.all(), FOR_EVERYONE)

_IN_A_REQUEST = {Character: ("character", "call__challenger")}
ROLL_REQUESTED = RowAdded(
    "roll.requested",
    RollRequest.objects.all(),
    ROLL_REQUESTS,
    "call__campaign",
    payload={"call": "call", "character": "character"},
    depends_on=_IN_A_REQUEST,
    action="call__action",
)
REQUEST_CLOSED = RowChanged(
    "roll_request.closed",
    RollRequest.objects.all(),
    ROLL_REQUESTS,
    "call__campaign",
    depends_on=_IN_A_REQUEST,
)
"""It was answered or called off, or the roll can no longer be made."""

_seen_by_all = Line.objects.filter(~Q(data__has_key="private"), step=OuterRef("pk"), secret=False)
STEP_TAKEN = RowAdded(
    "encounter.step_taken",
    Step.objects.all(),
    Secrecy(
        public=Q(Exists(_seen_by_all)) & ~Q(encounter__phase=Phase.PREPARED),
        present=Q(encounter__deleted_at=None),
    ),
    "encounter__campaign",
    payload={"encounter": "encounter"},
    depends_on={Encounter: ("encounter",)},
)
_ENCOUNTERS = Secrecy(public=~Q(phase=Phase.PREPARED), present=Q(deleted_at=None))
PHASE_CHANGED = RowChanged(
    "encounter.phase_changed", Encounter.everything.all(), _ENCOUNTERS, changes_readers=True
)
"""It began or ended, or was discarded or restored."""
STEP_TAKEN_BACK = RowChanged(
    "encounter.step_taken_back",
    Encounter.everything.all(),
    replace(FOR_DMS, present=_ENCOUNTERS.present),
)
