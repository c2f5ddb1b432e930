from django import template

from journal.prose.backlinks import Backlink, backlinks

register = template.Library()


@register.simple_tag(name="backlinks", takes_context=True)
def backlinks_here(context: template.Context) -> list[Backlink]:
    return backlinks(context["member"], context["target" if "target" in context else "page"])
