from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0007_physical_defence"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="by_chance",
            field=models.BooleanField(default=False, help_text="Whether a deed threw dice for it."),
        ),
    ]
