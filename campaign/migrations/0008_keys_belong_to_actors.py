from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = (("campaign", "0007_dm_invitations_work_once"),)

    operations = (
        migrations.RemoveConstraint(model_name="action", name="act_once"),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                fields=("campaign", "kind", "key", "actor"), name="act_once"
            ),
        ),
    )
