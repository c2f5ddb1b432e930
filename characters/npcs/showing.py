"""An NPC whose name has come before the players can be their opponent. Its sheet stays closed."""

from characters.models import Character


def show(*characters: Character | None) -> None:
    """For any action that puts these names before the whole table."""
    if new := [each.pk for each in characters if each and each.is_npc and not each.is_shown]:
        Character.objects.filter(pk__in=new).update(is_shown=True)
