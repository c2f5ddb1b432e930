from campaign.audience import FOR_EVERYONE
from campaign.events.kinds import RowAdded
from tests.stores.models import ChestEntry

CHEST_CHANGED = RowAdded(
    "chest_entry.recorded", ChestEntry.objects.all(), FOR_EVERYONE, "chest__campaign"
)
