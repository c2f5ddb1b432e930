from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calls", "0003_roll_requests"),
    ]

    operations = [
        migrations.AddField(
            model_name="rollrequest",
            name="defends_with",
            field=models.TextField(blank=True, default="", help_text="In a contest, a skill's id."),
        ),
    ]
