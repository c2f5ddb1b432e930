"""The version that is part of every static file's address."""

from hashlib import sha256
from importlib import metadata
from pathlib import Path


def version(folder: Path) -> str:
    """It changes with any script, style or icon, so that a new page never gets a cached old one.

    As a folder in the address, it also covers what a module imports.
    """
    digest = sha256(metadata.version("django-htmx").encode())
    for path in sorted(folder.rglob("*")):
        if path.suffix in {".js", ".css", ".svg"}:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
