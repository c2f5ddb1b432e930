from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="deleted_at",
            field=models.DateTimeField(help_text="Only a prepared one is discarded.", null=True),
        ),
    ]
