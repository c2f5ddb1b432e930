from typing import Any

from django.db import migrations

from campaign.events.outbox import fill

KINDS = (
    "calendar_event.added",
    "date.moved",
    "encounter.step_taken",
    "entry.recorded",
    "fight_roll.made",
    "message.sent",
    "page.saved",
    "roll.made",
    "roll.requested",
    "throw.made",
    "time.set",
)


def forwards(apps: Any, _: Any) -> None:
    """The kinds are today's. If one comes to read a newer column, fill it in a later migration."""
    if ids := list(apps.get_model("campaign", "Campaign").objects.values_list("pk", flat=True)):
        fill(ids, KINDS)


class Migration(migrations.Migration):
    dependencies = [
        ("calendar_app", "0005_former_calendars"),
        ("calls", "0003_roll_requests"),
        ("characters", "0015_reports_move_out"),
        ("dicebox", "0001_initial"),
        ("encounters", "0003_shown_npcs"),
        ("events", "0001_initial"),
        ("journal", "0007_private_passages"),
    ]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
