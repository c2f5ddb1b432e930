from django.db import migrations, models


def _id() -> "tuple[str, models.BigAutoField[int, int]]":
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


MODELS = [
    migrations.CreateModel(
        "PartyReport",
        [
            _id(),
            (
                "action",
                models.OneToOneField(
                    "campaign.action", models.CASCADE, related_name="party_report"
                ),
            ),
            (
                "place",
                models.CharField(
                    blank=True, choices=[("town", "In town"), ("road", "On the road")], max_length=4
                ),
            ),
            ("asked", models.PositiveIntegerField(help_text="The days that the DM asked for.")),
            ("days", models.PositiveIntegerField(help_text="The days that passed.")),
            ("miles", models.IntegerField(default=0)),
        ],
        {"db_table": "characters_journey"},
    ),
    migrations.CreateModel(
        "Report",
        [
            _id(),
            (
                "party_report",
                models.ForeignKey(
                    "reports.partyreport",
                    models.CASCADE,
                    related_name="reports",
                    db_column="journey_id",
                ),
            ),
            (
                "character",
                models.ForeignKey("characters.character", models.CASCADE, related_name="reports"),
            ),
            ("told", models.JSONField()),
            (
                "stop",
                models.TextField(
                    blank=True, help_text="What the DM must decide. Seen only by DMs."
                ),
            ),
        ],
        {
            "db_table": "characters_report",
            "constraints": [
                models.UniqueConstraint(
                    fields=("party_report", "character"), name="one_report_each"
                )
            ],
        },
    ),
    migrations.CreateModel(
        "DiaryChunk",
        [
            _id(),
            (
                "report",
                models.ForeignKey("reports.report", models.CASCADE, related_name="diary_chunks"),
            ),
            ("first_day", models.IntegerField()),
            ("packed", models.BinaryField()),
        ],
        {"db_table": "characters_leaf"},
    ),
    migrations.CreateModel(
        "ReadMarker",
        [
            (
                "member",
                models.OneToOneField(
                    "campaign.member", models.CASCADE, primary_key=True, serialize=False
                ),
            ),
            (
                "party_report",
                models.ForeignKey("reports.partyreport", models.CASCADE, db_column="journey_id"),
            ),
        ],
        {"db_table": "characters_bookmark"},
    ),
]


class Migration(migrations.Migration):
    """Takes over the tables that `characters` made."""

    dependencies = [("characters", "0015_reports_move_out")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=MODELS)]
