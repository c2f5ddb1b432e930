from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q


def show_those_seen(apps: Apps, _: object) -> None:
    """The NPCs that players have met by name: in a roll or throw for everyone, or in a fight."""
    rolls = apps.get_model("characters", "Roll").objects.filter(audience="public")
    throws = apps.get_model("dicebox", "Throw").objects.filter(audience="public")
    links = apps.get_model("encounters", "Participant").objects.filter(character__is_npc=True)
    columns = "character", "character__name", "combatant", "encounter__data"
    fought = {
        pk
        for pk, name, who, fight in links.exclude(encounter__phase="prepared").values_list(*columns)
        for each in fight["combatants"]
        if (each["id"], each["name"]) == (who, name) and not each.get("unseen")
    }
    seen = (
        Q(pk__in=rolls.values("character"))
        | Q(pk__in=rolls.values("opponent"))
        | Q(pk__in=throws.values("character"))
        | Q(pk__in=fought)
    )
    apps.get_model("characters", "Character").objects.filter(seen, is_npc=True).update(
        is_shown=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0013_character_is_shown"),
        ("dicebox", "0001_initial"),
        ("encounters", "0002_encounter_deleted_at"),
    ]

    operations = [migrations.RunPython(show_those_seen, migrations.RunPython.noop)]
