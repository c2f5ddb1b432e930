from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reports", "0001_initial")]

    operations = [
        migrations.AddField(
            "partyreport",
            "stop",
            models.TextField(
                blank=True,
                help_text="What the DM must decide, other than for a character. Seen only by DMs.",
            ),
        )
    ]
