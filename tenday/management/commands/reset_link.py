from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.accounts.links import reset_path
from campaign.models import User
from tenday.hosting import addresses

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a one-time link with which someone chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *, username: str, **_: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(User.normalize_username(username).strip())
        except User.DoesNotExist:
            raise CommandError(f"Nobody has the username {username!r}.") from None
        address = addresses.for_links()
        self.stdout.write(f"{address or USUAL_ADDRESS}{reset_path(user)}")
        if not address:
            hint = f"The site is not running. If it will not be at {USUAL_ADDRESS}, run this again"
            self.stderr.write(f"{hint} once it is.", style_func=str)
