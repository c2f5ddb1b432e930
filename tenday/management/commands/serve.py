import secrets
from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from campaign.accounts.owner import setup_path
from tenday.demo import ensure_demo
from tenday.hosting import addresses, database, server, serving, worker
from tenday.hosting.backups import automatic

# Each worker has a pool of connections, and the private cluster allows 200 in all.
MOST_WORKERS = 16


class Command(BaseCommand):
    help = "Start the database, bring its tables up to date, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            type=not_empty,
            default="127.0.0.1",
            help="Address to listen on; 0.0.0.0 lets other devices in. Default: %(default)s.",
        )
        parser.add_argument(
            "--port",
            type=whole_number(0, 65535),
            default=8000,
            help="Port to listen on; 0 takes any free one. Default: %(default)s.",
        )
        parser.add_argument(
            "--workers",
            type=whole_number(1, MOST_WORKERS),
            default=1,
            help="Number of web processes. Default: %(default)s.",
        )
        parser.add_argument(
            "--demo", action="store_true", help="Serve sample campaigns from their own database."
        )
        parser.add_argument(
            "--password", type=not_empty, help="Password of the demo's logins. Default: random."
        )

    def handle(
        self, *, host: str, port: int, workers: int, demo: bool, password: str | None, **_: Any
    ) -> None:
        if password is not None and not demo:
            raise CommandError("--password sets the demo's password, so it needs --demo.")
        if demo:
            database.switch_to_demo()

        with suppress(KeyboardInterrupt), server.listen(host, port) as listener:
            addresses.publish(listener)
            # Made now, so that an unwritable data folder fails the start and not the first login.
            str(settings.SECRET_KEY)
            with database.available(), serving.served(), addresses.recorded(listener):
                if fault := database.locale_fault():
                    self.stderr.write(fault)
                database.migrate()
                url = addresses.public_url(listener)
                welcome = self.open_demo(password) if demo else self.invite_owner(url)
                connection.close()
                phones = addresses.directions(listener)
                self.stdout.write(f"Tenday is at {url}/ (Ctrl-C stops it)\n{phones}{welcome}")
                self.stdout.flush()
                with automatic.backing_up_afterwards(), worker.running():
                    server.run(listener, workers=workers)

    def open_demo(self, password: str | None) -> str:
        password = password or secrets.token_hex(6)
        self.stderr.write("Preparing the demo campaigns...", style_func=str)
        with database.set_up_lock():
            ensure_demo(password)
        return f"Logins: dm, player1, player2, player3, player4, outsider\nPassword: {password}"

    def invite_owner(self, url: str) -> str:
        path = setup_path()
        return f"Create the owner's account with this one-time link:\n{url}{path}" if path else ""


def not_empty(text: str) -> str:
    """An unset shell variable must not come to mean every address, or no password."""
    if not text:
        raise ArgumentTypeError("cannot be empty")
    return text


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        with suppress(ValueError):
            if lowest <= (number := int(text)) <= highest:
                return number
        raise ArgumentTypeError(f"give a whole number from {lowest} to {highest}, not {text!r}")

    return parse
