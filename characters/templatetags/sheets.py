"""Parts of a character's sheet."""

from collections.abc import Sequence

from django import template
from django.template import RequestContext

from characters.sheet.controls import ControlGroup, arranged
from rules.checks.rolls import Button
from rules.operations.operation import SheetOperation
from rules.sheet.lines import Sheet, SkillLine

register = template.Library()


@register.simple_tag(takes_context=True)
def controls_for(
    context: RequestContext,
    rolls: Sequence[Button] | None,
    operations: Sequence[SheetOperation] | None,
    room: int = 1,
) -> list[ControlGroup]:
    """What this viewer can do with a line or a panel: nothing, unless they play the character."""
    if not context.get("plays"):
        return []
    return arranged(rolls or (), operations or (), room=room, is_dm=context["member"].is_dm)


@register.filter
def offers_on(sheet: Sheet, line: SkillLine) -> tuple[object, ...]:
    """For a cache's key: all that a skill's line shows which is not in the line itself."""
    source = f"skill:{line.ref.id}"
    affordable = line.step.due <= sheet.state.points
    return affordable, sheet.buttons.get(source), sheet.operations.get(source)


@register.filter
def within(id_: str, part: object) -> str:
    """The id of a part of something that has an id."""
    return f"{id_}-{part}"


@register.filter
def is_one_button(groups: list[ControlGroup]) -> bool:
    return [len(group.shown) + len(group.folded) for group in groups] == [1]
