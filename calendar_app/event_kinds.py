from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from calendar_app.access import EVENTS
from calendar_app.models import Advance, Event, TimeOfDay
from campaign.audience import FOR_EVERYONE
from campaign.events.kinds import RowAdded, RowChanged
from campaign.models import Action, Campaign

DATE_MOVED = RowAdded(
    "date.moved", Advance.objects.all(), FOR_EVERYONE, "action__campaign", payload={"days": "days"}
)
TIME_SET = RowAdded("time.set", TimeOfDay.objects.all(), FOR_EVERYONE, "action__campaign")
CALENDAR_CHANGED = RowChanged("calendar.changed", Campaign.everything.all(), FOR_EVERYONE, "pk")

# A calendar event stores no action, so a rebuilt outbox places it by when it was announced.
_announcing = Action.objects.filter(
    campaign=OuterRef("campaign"),
    kind__in=("add_event", "change_event", "change_calendar"),
    created_at__lte=OuterRef("announced_at"),
)
EVENT_ADDED = RowAdded(
    "calendar_event.added",
    Event.everything.all(),
    EVENTS,
    action=None,
    position=Coalesce(Subquery(_announcing.order_by("-pk").values("pk")[:1]), 0),
)
EVENT_CHANGED = RowChanged(
    "calendar_event.changed", Event.everything.all(), EVENTS, changes_readers=True
)
