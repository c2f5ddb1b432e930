from django.apps.registry import Apps
from django.db import migrations

from table.calls.upgrading import find_defences


def forwards(apps: Apps, _: object) -> None:
    requests = apps.get_model("calls", "RollRequest").objects
    for campaign in apps.get_model("campaign", "Campaign").objects.iterator():
        find_defences(campaign, requests.filter(call__campaign=campaign))


class Migration(migrations.Migration):
    dependencies = (("calls", "0004_defends_with"), ("campaign", "0002_house_rules"))

    operations = (migrations.RunPython(forwards, migrations.RunPython.noop),)
