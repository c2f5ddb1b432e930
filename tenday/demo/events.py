"""What is on the demo's calendar."""

from collections.abc import Mapping
from functools import partial
from uuid import uuid4

from calendar_app.events import services
from calendar_app.events.services import Details
from calendar_app.fields import read_day
from calendar_app.models import Repeats
from campaign.audience import Audience
from campaign.models import Member

secret = partial(Details, visibility=Audience.DM)
reminder = partial(Details, is_reminder=True, visibility=Audience.AUTHOR)


def fill_calendar(dm: Member, seats: Mapping[str, Member]) -> None:
    on = partial(read_day, dm.campaign)
    written = {
        dm: [
            Details("The eel fair", on("Winter 4"), days=3, repeats=Repeats.YEARLY),
            Details(
                "The mail barge calls",
                on("Autumn 75"),
                repeats=Repeats.TEN_DAILY,
                until=on("Winter 40"),
                text="It lays up once the worst of the storms begin.",
            ),
            Details(
                "The magistrate hears the smugglers",
                on("Winter 21"),
                text="At the customs house, at two fingers. Bring the ledger.",
            ),
            Details("The lantern vigil", on("Summer 90"), days=3, repeats=Repeats.YEARLY),
            Details("Mooring fees", on("Winter 1"), repeats=Repeats.MONTHLY, is_reminder=True),
            secret(
                "Harl's friends come upriver",
                on("Winter 28"),
                text="Six of them, on a salt barge. They want the ledger back.",
            ),
            secret("A storm closes the river", on("Winter 46"), days=5),
        ],
        seats["player1"]: [
            Details("Lira's debt to the ferryman", on("a ten-day"), is_reminder=True),
            reminder("Finish the ballad about Harl", on("Winter 19")),
        ],
        seats["player2"]: [reminder("Fetch the mended buckler", on("Winter 17"))],
        seats["player3"]: [reminder("Put the toll-keeper's keys back", on("Winter 14"))],
        seats["player4"]: [
            Details("Ysolde's surgery at the weir", on("Winter 33"), days=2),
            reminder("Write to Pell's mother", on("Winter 30"), repeats=Repeats.MONTHLY),
        ],
    }
    for author, events in written.items():
        for details in events:
            services.add(author, uuid4(), details=details)
