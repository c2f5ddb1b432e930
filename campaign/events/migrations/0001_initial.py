import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models

import campaign.audience


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaign", "0008_keys_belong_to_actors"),
    ]

    operations = [
        migrations.CreateModel(
            name="OutboxEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(help_text="The name of a declared `Kind`.", max_length=40),
                ),
                ("subject_id", models.BigIntegerField(help_text="A row of its kind's table.")),
                (
                    "audience",
                    campaign.audience.AudienceField(
                        choices=[
                            ("author", "Only me"),
                            ("dm", "The DM"),
                            ("chosen", "Chosen members and the DM"),
                            ("everyone", "Everyone"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "readers",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.BigIntegerField(),
                        help_text="The chosen users, or the author.",
                        size=None,
                    ),
                ),
                (
                    "is_hidden",
                    models.BooleanField(
                        help_text="Its subject is deleted, and may yet be restored."
                    ),
                ),
                (
                    "payload",
                    models.JSONField(
                        help_text="Only ids, keys and numbers that its readers may know."
                    ),
                ),
                (
                    "action",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="campaign.action",
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "-id"], name="latest_events"),
                    models.Index(
                        fields=["campaign", "kind", "subject_id"], name="events_by_subject"
                    ),
                ],
            },
        ),
    ]
