from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from characters.management.output import ReportCommand
from tenday.hosting.backups.restoring import Restored, restore


class Command(ReportCommand):
    help = "Bring a backup back into an empty data folder or database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="A file that backup wrote.")
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="Replace a site that holds data, after backing it up into the data folder.",
        )
        super().add_arguments(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        restored = restore(file, overwrite=overwrite)
        data = {
            "made_at": restored.manifest.made_at.isoformat(),
            "migrations": restored.migrations,
            "replaced": restored.replaced and str(restored.replaced),
        }
        self.report(data, _lines(restored), as_json=options["json"])


def _lines(restored: Restored) -> Iterator[str]:
    yield f"Restored the site as it was on {restored.manifest.made_at:%Y-%m-%d at %H:%M %Z}."
    if restored.migrations:
        yield "An older Tenday made this backup, so its tables were brought up to date."
    if restored.replaced:
        yield f"The site that it replaced is in {restored.replaced}."
