from django import template

from characters.models import Character
from rules.checks import Remark

register = template.Library()


@register.simple_tag
def remarks(character: Character) -> dict[str, list[Remark]]:
    return character.campaign.system.remarks(character.sheet.state)
