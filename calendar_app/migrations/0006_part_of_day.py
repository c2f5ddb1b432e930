from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("calendar_app", "0005_former_calendars")]

    # The column and its constraint stay as they are.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("timeofday", "ten_fingers_a_day"),
                migrations.RenameField("timeofday", "finger", "part"),
                migrations.AlterField(
                    "timeofday", "part", models.PositiveSmallIntegerField(db_column="finger")
                ),
                migrations.AddConstraint(
                    "timeofday",
                    models.CheckConstraint(
                        condition=models.Q(part__range=(1, 10)), name="ten_fingers_a_day"
                    ),
                ),
            ]
        )
    ]
