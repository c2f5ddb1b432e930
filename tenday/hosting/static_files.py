"""The version that is part of every static file's address."""

from hashlib import sha256
from importlib import metadata
from pathlib import Path


def version(folder: Path) -> str:
    """A hash of every script, style and icon, so that a new page never gets a stale cached one.

    It is a folder in the URL, so it also applies to a JavaScript module's relative imports.
    """
    digest = sha256(metadata.version("django-htmx").encode())
    for path in sorted(folder.rglob("*")):
        if path.suffix in {".js", ".css", ".svg"}:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
