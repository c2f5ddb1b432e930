"""The folder where a site keeps its secret key and its private database."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def location() -> Path:
    if chosen := os.environ.get("TENDAY_DATA"):
        return Path(chosen).expanduser().resolve()
    if os.geteuid() == 0:
        # Root runs PostgreSQL as the user postgres, who cannot enter root's home.
        return Path("/var/lib/tenday")
    return platformdirs.user_data_path("tenday")


def prepare(folder: Path) -> None:
    """Make the folder if it is missing, and prove that it can be written to."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set TENDAY_DATA to another folder."
        ) from error


@cache
def secret_key() -> str:
    path = location() / "secret-key"
    if not path.exists():
        prepare(path.parent)
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole and never replaces a file, so racing processes agree on one key.
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
