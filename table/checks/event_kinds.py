from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce

from campaign.events.kinds import RowAdded, RowChanged
from characters.access import ROLLS
from characters.models import Character, Roll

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
