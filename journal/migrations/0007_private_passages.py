from typing import Any

from django.db import migrations

from journal.upgrading import upgrade


def forwards(apps: Any, _: Any) -> None:
    events = apps.get_model("calendar_app", "Event").objects
    characters = apps.get_model("characters", "Character").objects
    for campaign in apps.get_model("campaign", "Campaign").objects.iterator():
        upgrade(campaign, events.filter(campaign=campaign), characters.filter(campaign=campaign))


class Migration(migrations.Migration):
    dependencies = [
        ("calendar_app", "0004_recap_boundaries"),
        ("campaign", "0006_latest_indexes"),
        ("characters", "0014_notes_shared"),
        ("journal", "0006_withdrawn_versions"),
    ]

    operations = [migrations.RunPython(forwards, migrations.RunPython.noop)]
