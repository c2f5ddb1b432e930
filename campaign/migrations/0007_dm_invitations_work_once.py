from django.apps.registry import Apps
from django.db import migrations, models


def revoke_dm_links(apps: Apps, _: object) -> None:
    """Nothing says which of them have been used."""
    apps.get_model("campaign", "Invitation").objects.filter(role="dm").update(revoked=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_latest_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="used",
            field=models.BooleanField(default=False, help_text="It has made a DM."),
        ),
        migrations.RunPython(revoke_dm_links, migrations.RunPython.noop),
    ]
