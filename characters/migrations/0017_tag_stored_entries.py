from django.apps.registry import Apps
from django.db import migrations

from characters.upgrading import tag_entries


def forwards(apps: Apps, _: object) -> None:
    entries = apps.get_model("characters", "Entry").objects
    for campaign in apps.get_model("campaign", "Campaign").objects.iterator():
        tag_entries(campaign, entries.filter(character__campaign=campaign))


class Migration(migrations.Migration):
    dependencies = (("characters", "0016_entry_tags"),)

    operations = (migrations.RunPython(forwards, migrations.RunPython.noop),)
