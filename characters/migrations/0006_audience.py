from django.db import migrations, models

from campaign.audience import AudienceField


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_reports")]

    operations = [
        migrations.AddField(
            model_name="roll",
            name="audience",
            field=AudienceField(
                choices=[("everyone", "Everyone"), ("chosen", "DM and player"), ("dm", "DM only")],
                default="everyone",
                max_length=7,
                words={"everyone": "public", "chosen": "private", "dm": "blind"},
            ),
        ),
        migrations.AddField(
            model_name="roll",
            name="physical",
            field=models.BooleanField(
                default=False, help_text="The roller typed in their own dice."
            ),
        ),
        migrations.RunSQL(
            [
                "SET CONSTRAINTS ALL IMMEDIATE",
                "UPDATE characters_roll SET audience = 'blind' WHERE secret",
            ],
            [
                "SET CONSTRAINTS ALL IMMEDIATE",
                "UPDATE characters_roll SET secret = audience <> 'public'",
            ],
        ),
        migrations.RemoveField(model_name="roll", name="secret"),
    ]
