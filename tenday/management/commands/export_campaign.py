import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from tenday.archive.exporting import export_everything


class Command(BaseCommand):
    help = "Write one campaign, with all its secrets, to an archive that another site can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=int, help="The number after /campaigns/ in its address.")
        parser.add_argument("file", type=Path, help="The zip file to write or replace.")
        parser.add_argument("--json", action="store_true", help="Print for a program.")

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Give the name of the zip file to write.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        # Write to a temporary file first, so that a failure does not spoil an earlier archive.
        with TemporaryDirectory(dir=file.parent) as folder:
            partial = Path(folder, file.name)
            partial.touch(0o600)
            with partial.open("wb") as opened:
                exported = export_everything(options["id"], opened, lambda *_: None)
            partial.replace(file)
        campaign, size = exported.campaign, file.stat().st_size
        facts = {"id": campaign.pk, "name": campaign.name, "file": str(file), "bytes": size}
        said = f"Exported {campaign} to {file} ({size:,} bytes)."
        self.stdout.write(json.dumps(facts, indent=2) if options["json"] else said)
        if exported.warning:
            self.stderr.write(exported.warning)
