from campaign.events.kinds import RowAdded, RowChanged
from characters.models import Character
from table.calls.access import ROLL_REQUESTS
from table.calls.models import RollRequest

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
"""A request was answered or cancelled, or its roll can no longer be made."""
