import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0015_reports_move_out"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="handed_to",
            field=models.ForeignKey(
                help_text="Whom its summary names.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="tag",
            field=models.CharField(
                blank=True,
                choices=[
                    ("ready_made", "Begun ready-made, with every roll and choice left to Tenday"),
                    ("left_behind", "Could not go back with the others, while deleted"),
                    ("untold", "A turn of events"),
                ],
                default="",
                max_length=20,
            ),
        ),
    ]
