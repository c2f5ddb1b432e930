import django.db.models.deletion
from django.db import migrations, models

CUT_INTO_PIECES = """
    INSERT INTO jobs_piece (job_id, kind, start, content)
    SELECT id, kind, start, substring(file FROM start + 1 FOR 262144)
    FROM jobs_job,
        LATERAL (VALUES ('upload', upload), ('result', content)) AS files (kind, file),
        generate_series(0, octet_length(file) - 1, 262144) AS start
"""


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Piece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("upload", "Upload"), ("result", "Result")], max_length=10
                    ),
                ),
                (
                    "start",
                    models.PositiveBigIntegerField(
                        help_text="Its first byte's position in the file."
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("job", "kind", "start"), name="piece_once")
                ],
            },
        ),
        migrations.RunSQL(CUT_INTO_PIECES),
        migrations.RemoveField(model_name="job", name="content"),
        migrations.RemoveField(model_name="job", name="upload"),
    ]
