import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0001_initial"),
        ("campaign", "0004_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="summons",
            name="defended_in",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="defences",
                to="campaign.action",
            ),
        ),
    ]
