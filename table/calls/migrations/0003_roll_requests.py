from django.db import migrations, models


class Migration(migrations.Migration):
    """Only names in Python change."""

    dependencies = [("calls", "0002_defended_in")]

    operations = [
        migrations.AlterModelTable("summons", "calls_summons"),
        migrations.RenameModel("Summons", "RollRequest"),
        migrations.AlterField(
            "rollrequest",
            "call",
            models.ForeignKey("calls.call", models.CASCADE, related_name="roll_requests"),
        ),
        migrations.AlterField(
            "rollrequest",
            "character",
            models.ForeignKey("characters.character", models.CASCADE, related_name="roll_requests"),
        ),
        migrations.AlterField(
            "rollrequest",
            "roll",
            models.OneToOneField(
                "characters.roll", models.CASCADE, null=True, related_name="roll_request"
            ),
        ),
        migrations.AlterField(
            "rollrequest",
            "retry_of",
            models.ForeignKey(
                "characters.roll", models.CASCADE, null=True, related_name="retry_requests"
            ),
        ),
    ]
