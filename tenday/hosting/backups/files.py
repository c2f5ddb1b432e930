"""The backup file: a zip of a manifest and a PostgreSQL dump, whose checksums show any damage."""

import lzma
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from pydantic import AwareDatetime, BaseModel, ValidationError

from rules.errors import Refusal

FORMAT = 1
MANIFEST = "tenday-backup.json"
DUMP = "database.dump"
LONGEST_MANIFEST = 1_000_000
DRAFT = ".part"
ZIP_START = b"PK\x03\x04"
FIRST_NAME_AT = 30
"""The offset of the first member's name in a zip, which identifies even a truncated backup."""

ZIP_FAULTS = (BadZipFile, EOFError, RuntimeError, UnicodeError, zlib.error, lzma.LZMAError)

DAMAGED = "This backup is cut short or damaged. Copy it again, or use another."
NEWER = "A newer Tenday made this backup. Upgrade Tenday, then restore it."
LOOKALIKES = {
    ZIP_START: "This zip is not a backup. If it is a campaign archive, use import_campaign.",
    b"{": "This is JSON, not a backup. A character file is imported in a campaign's Characters.",
    b"PGDMP": "This is a bare PostgreSQL dump, not a backup. Load it with pg_restore.",
    b"\x1f\x8b": "This is a gzip file, not a backup. If a backup is inside, unpack it first.",
}


class Versioned(BaseModel):
    """All that a manifest of any format is sure to have."""

    format: int = FORMAT


class Manifest(Versioned):
    made_at: AwareDatetime
    postgresql: int
    """The major version that the dump needs."""
    migrations: list[tuple[str, str]]
    state: str = ""
    """A hash of the data, to tell whether an automatic backup is up to date."""


@contextmanager
def _replacing(path: Path, replaced_to: Path | None) -> Iterator[IO[bytes]]:
    """Write a private temporary file, and rename it to `path` once it is complete and synced."""
    with NamedTemporaryFile(dir=path.parent, prefix=".", suffix=DRAFT, delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            if replaced_to:
                path.replace(replaced_to)
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def writing(path: Path, manifest: Manifest, replaced_to: Path | None) -> Iterator[IO[bytes]]:
    """Yield the file to write the dump to. If the block fails, `path` is left as it was."""
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Name the file to write, such as tenday.zip.")
    try:
        with _replacing(path.resolve(), replaced_to) as draft, ZipFile(draft, "w") as archive:
            archive.writestr(MANIFEST, manifest.model_dump_json())
            member = ZipInfo(DUMP, archive.getinfo(MANIFEST).date_time)
            with archive.open(member, "w", force_zip64=True) as dump:
                yield dump
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def _why_unreadable(path: Path) -> str:
    with path.open("rb") as file:
        start = file.read(FIRST_NAME_AT + len(MANIFEST))
    if not start:
        return "This file is empty."
    if start.startswith(ZIP_START) and MANIFEST.encode().startswith(start[FIRST_NAME_AT:]):
        return DAMAGED
    known = (why for mark, why in LOOKALIKES.items() if start.startswith(mark))
    return next(known, "This is not a backup of Tenday.")


@contextmanager
def _reading(path: Path, name: str) -> Iterator[IO[bytes]]:
    try:
        with ZipFile(path) as archive:
            if any(each.endswith((f"/{MANIFEST}", ".zip")) for each in archive.namelist()):
                raise Refusal(f"{path}: This was zipped again. Restore the file as it was written.")
            with archive.open(name) as member:
                yield member
    except (*ZIP_FAULTS, KeyError, ValidationError):
        raise Refusal(f"{path}: {_why_unreadable(path)}") from None


def manifest_of(path: Path) -> Manifest:
    with _reading(path, MANIFEST) as member:
        text = member.read(LONGEST_MANIFEST)
        if Versioned.model_validate_json(text).format > FORMAT:
            raise Refusal(f"{path}: {NEWER}")
        return Manifest.model_validate_json(text)


def unpack_dump(path: Path, target: Path) -> None:
    with _reading(path, DUMP) as member, target.open("wb") as file:
        shutil.copyfileobj(member, file)
