"""Tags for the builder's pages, and for reviewing what it made."""

from dataclasses import dataclass

from django import template
from django.template import RequestContext

from campaign.templatetags import ui
from characters.creation.builders import builder_for
from characters.models import Character
from rules.creation.builder import Problem

register = template.Library()


def _move(context: RequestContext, verb: str, about: str) -> tuple[str, int, int, str]:
    character = context["character"]
    move = f"{verb}:{about}" if about else verb
    return "characters:build_move", character.campaign_id, character.pk, move


@register.simple_tag(takes_context=True)
def asks(context: RequestContext, verb: str, about: str = "") -> str:
    """The attributes of a link that opens a move's questions."""
    return ui.opens(*_move(context, verb, about))


@register.simple_tag(takes_context=True)
def makes(context: RequestContext, verb: str, about: str = "") -> str:
    """The attributes of a form that makes a move at once."""
    return ui.posts(*_move(context, verb, about))


@dataclass(frozen=True, slots=True)
class Review:
    report: dict[str, str]
    problems: list[Problem]


@register.simple_tag
def review_of(character: Character) -> Review:
    builder = builder_for(character.campaign, character, by_dm=False)
    report = dict(builder.report)
    if character.owner and not character.is_npc:
        # Include deleted characters, or deleting one would be a way to reroll unseen.
        built = Character.everyone.filter(campaign=character.campaign, draft__isnull=False)
        others = built.filter(owner=character.owner).exclude(pk=character.pk)
        if begun := others.order_by("pk").only("name", "status", "deleted_at"):
            listed = (
                f"{other} ({'deleted' if other.deleted_at else other.get_status_display().lower()})"
                for other in begun
            )
            report["Also rolled by this player"] = ", ".join(listed)
    return Review(report, [problem for problem in builder.problems if problem.blocks])
