from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("journal", "0005_latest_indexes")]

    operations = [
        migrations.AddField(
            model_name="version",
            name="withdrawn",
            field=models.BooleanField(default=False, help_text="A DM hid it from the others."),
        ),
    ]
