"""A DM at the forms for house rules."""

from django.urls import reverse

from rules.catalogue.house_rules import HouseRules
from rules.systems import get_system, with_house_rules
from tests.factories import client_for


def as_shown(form):
    """What a browser would send for a form that nobody has touched."""
    values = {field.html_name: field.value() for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def under(game, **sections):
    rules = HouseRules(**sections)
    rules.laid_over(get_system(game).rulebook.catalogue)
    return with_house_rules(game, rules.model_dump_json())


class Editor:
    def __init__(self, table):
        self.campaign, self.client = table.campaign, client_for(table.dm)

    @property
    def book(self):
        return self.campaign.system.rulebook

    def url(self, route, *args):
        return reverse(f"compendium:{route}", args=[self.campaign.pk, *args])

    def propose(self, section, key=None, **typed):
        """Open the form for an entry, or for a new one, type into it and send it."""
        url = self.url("change_rule", section, key) if key else self.url("add_rule", section)
        return self.client.post(url, as_shown(self.client.get(url).context["form"]) | typed)

    def confirm(self, review):
        assert "moved" in review.context, review.context["form"].errors
        response = self.client.post(self.url("save_rules"), as_shown(review.context["form"]))
        self.campaign.refresh_from_db()
        return response

    def save(self, section, key=None, **typed):
        assert self.confirm(self.propose(section, key, **typed)).status_code == 302

    def errors(self, section, key=None, **typed):
        errors = self.propose(section, key, **typed).context["form"].errors
        return {field: messages[0] for field, messages in errors.items()}

    def ask_to(self, verb, section, key):
        return self.client.get(self.url(f"{verb}_rule", section, key))

    def do(self, verb, section, key):
        assert self.confirm(self.ask_to(verb, section, key)).status_code == 302


def moves(review):
    return {
        one.name: {move.label: (move.old, move.new) for move in one.moves}
        for one in review.context["moved"]
    }
