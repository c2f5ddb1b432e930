from typing import Any

from django import template

from characters.files.claims import claims
from characters.files.exporting import is_exportable, leaves_a_teacher
from characters.files.services import KIND
from characters.models import Character

register = template.Library()
register.filter(is_exportable)
register.filter(leaves_a_teacher)


@register.inclusion_tag("characters/sheet/claims.html")
def claims_of(character: Character) -> dict[str, Any]:
    """Nothing, unless the character came from a file."""
    imported = character.entries.filter(action__kind=KIND).first()
    return {"imported": imported, "report": claims(character) if imported else {}}
