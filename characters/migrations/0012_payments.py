from django.apps.registry import Apps
from django.db import migrations

from characters.creation.upgrading import record_payments


def forwards(apps: Apps, _: object) -> None:
    record_payments(apps.get_model("characters", "Character").objects.all())


class Migration(migrations.Migration):
    dependencies = (("characters", "0011_purged"), ("campaign", "0003_physical_dice"))

    operations = (migrations.RunPython(forwards, migrations.RunPython.noop),)
