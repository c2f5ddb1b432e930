from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.accounts.links import reset_path
from campaign.models import User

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
        self.stdout.write(f"{settings.SITE_URL or USUAL_ADDRESS}{reset_path(user)}")
        if not settings.SITE_URL:
            hint = f"If the site is not at {USUAL_ADDRESS}, change the link's start to match."
            self.stderr.write(hint, style_func=str)
