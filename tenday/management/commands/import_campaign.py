import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from campaign.models import User
from tenday.archive.handing_over import absent_members
from tenday.archive.importing import import_campaign
from tenday.hosting import addresses


class Command(BaseCommand):
    help = "Make a new campaign from an archive, with a user of this site as its DM."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="The zip file that an export made.")
        parser.add_argument("--dm", required=True, metavar="USER", help="The DM’s username.")
        parser.add_argument("--json", action="store_true", help="Print for a program.")

    def handle(self, *, file: Path, dm: str, **options: Any) -> None:
        users = User.objects.filter(is_active=True)
        if not (user := users.filter(username__iexact=User.normalize_username(dm).strip()).first()):
            raise CommandError(f"Nobody has the username {dm!r}. The DM needs an account first.")
        with file.open("rb") as opened:
            campaign = import_campaign(opened, user, lambda *_: None)
        absent = [str(member) for member in absent_members(campaign)]
        facts = {"id": campaign.pk, "name": campaign.name, "game": campaign.game, "absent": absent}
        said = f"Imported {campaign} as campaign {campaign.pk}, with {user} as its DM."
        if absent:
            url = addresses.for_links() + reverse("archive:absent_members", args=[campaign.pk])
            said += f"\nInvite the players and hand them their characters at {url}"
        self.stdout.write(json.dumps(facts, indent=2) if options["json"] else said)
