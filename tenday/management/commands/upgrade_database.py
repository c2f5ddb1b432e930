from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from characters.management.output import ReportCommand
from tenday.hosting.backups.upgrading import Upgraded, upgrade


class Command(ReportCommand):
    help = "Carry the site over to the newest PostgreSQL that is installed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            type=Path,
            help="A backup to take the site from. Default: the old database if its PostgreSQL is "
            "still installed, or else the latest automatic backup.",
        )
        super().add_arguments(parser)

    def handle(self, *, file: Path | None, **options: Any) -> None:
        upgraded = upgrade(file)
        data = {
            "postgresql": upgraded.postgresql,
            "old": str(upgraded.old),
            "new": str(upgraded.new),
            "backup": upgraded.backup and str(upgraded.backup),
            "made_at": upgraded.made_at and upgraded.made_at.isoformat(),
        }
        self.report(data, _lines(upgraded), as_json=options["json"])


def _lines(upgraded: Upgraded) -> Iterator[str]:
    yield f"The site now uses PostgreSQL {upgraded.postgresql}, in {upgraded.new}."
    if upgraded.is_empty:
        yield "It is empty, as there was no site or backup to carry over besides any demo."
    if upgraded.made_at:
        yield f"It is as it was on {upgraded.made_at:%Y-%m-%d at %H:%M %Z}, from {upgraded.backup}."
    yield f"The old database is still in {upgraded.old}. Delete it once you have checked the site."
