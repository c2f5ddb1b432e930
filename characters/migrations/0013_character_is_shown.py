from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_payments"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="is_shown",
            field=models.BooleanField(
                default=False,
                help_text="Whether players know an NPC's name, and may roll against it.",
            ),
        ),
    ]
