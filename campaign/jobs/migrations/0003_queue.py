from django.db import migrations

# No task was queued for these, and a running import may have been applied already.
FAIL_UNFINISHED = """
    DELETE FROM jobs_piece USING jobs_job
    WHERE job_id = jobs_job.id AND state IN ('waiting', 'running');
    UPDATE jobs_job
    SET state = 'failed',
        message = 'This was interrupted, because the site was upgraded. Please start it again.'
    WHERE state IN ('waiting', 'running');
"""


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_pieces"),
    ]

    operations = [
        migrations.RemoveField(model_name="job", name="woken_at"),
        migrations.RunSQL(FAIL_UNFINISHED, migrations.RunSQL.noop),
    ]
