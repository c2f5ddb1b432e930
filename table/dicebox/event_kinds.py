from campaign.audience import FOR_EVERYONE
from campaign.events.kinds import RowAdded
from characters.models import Character
from table.dicebox.access import THROWS
from table.dicebox.models import Message, Throw

THROW_MADE = RowAdded(
    "throw.made", Throw.objects.all(), THROWS, depends_on={Character: ("character",)}
)
MESSAGE_SENT = RowAdded("message.sent", Message.objects.all(), FOR_EVERYONE)
