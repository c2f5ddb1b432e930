from django.db import migrations


class Migration(migrations.Migration):
    """The tables stay, and belong to `downtime.reports` from here on."""

    dependencies = [("characters", "0014_notes_shared")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.DeleteModel(name) for name in ("Bookmark", "Leaf", "Report", "Journey")
            ]
        )
    ]
