"""Finds and runs the PostgreSQL programs that are installed on this machine."""

import os
import pwd
import re
import shutil
import subprocess
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from rules.errors import Refusal

OLDEST_VERSION = 15

# Debian and Homebrew keep each version's server programs in a folder that is not on PATH.
VERSIONED_FOLDERS = (
    "/usr/lib/postgresql/*/bin",
    "/opt/homebrew/opt/postgresql@*/bin",
    "/usr/local/opt/postgresql@*/bin",
    "/home/linuxbrew/.linuxbrew/opt/postgresql@*/bin",
)


def installations() -> dict[int, Path]:
    """The folder of programs for each major version."""
    return {version: program.resolve().parent for version, program in _versions("pg_ctl").items()}


def client(name: str, version: int) -> Path:
    """The oldest copy of a program that suits a server, as a newer one may write newer SQL."""
    installed = _versions(name)
    if suitable := [each for each in installed if each >= version]:
        return installed[min(suitable)]
    raise Refusal(f"Install {name} from PostgreSQL {version}, the version of the database.")


def programs() -> Path:
    """The folder of programs for the newest version."""
    installed = installations()
    if (newest := max(installed, default=0)) < OLDEST_VERSION:
        raise ImproperlyConfigured(
            f"Install PostgreSQL {OLDEST_VERSION} or later, or set DATABASE_URL."
        )
    return installed[newest]


def account() -> pwd.struct_passwd:
    """The user that the server runs as. PostgreSQL refuses to run as root."""
    if os.geteuid() != 0:
        return pwd.getpwuid(os.geteuid())
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        raise ImproperlyConfigured(
            "PostgreSQL cannot run as root, and there is no user postgres. Use an ordinary account."
        ) from None


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    """Run a program as the server's user, out of reach of the terminal's Ctrl-C."""
    user = account()
    identity: dict[str, Any] = {}
    if user.pw_uid != os.geteuid():
        identity = {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}
    return subprocess.run(
        command,
        cwd="/",
        env={"PATH": os.defpath, "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        start_new_session=True,
        check=False,
        **identity,
    )


def _copies_of(name: str) -> list[Path]:
    searched = [folder for pattern in VERSIONED_FOLDERS for folder in glob(pattern)]  # noqa: PTH207
    found = (shutil.which(name, path=folder) for folder in [*searched, *os.get_exec_path()])
    return [Path(program) for program in dict.fromkeys(found) if program]


def _versions(name: str) -> dict[int, Path]:
    """The first copy of each major version that runs. An uninstalled one may leave a wrapper."""
    found: dict[int, Path] = {}
    for program in _copies_of(name):
        with suppress(OSError, subprocess.CalledProcessError):
            # For example: pg_ctl (PostgreSQL) 15.4 (Debian 15.4-1)
            banner = subprocess.check_output([program, "--version"], stderr=subprocess.DEVNULL)
            if version := re.search(rb"\d+", banner):
                found.setdefault(int(version[0]), program)
    return found
