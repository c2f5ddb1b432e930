"""PostgreSQL's own programs, pointed at the site's database."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.db import connection
from psycopg.conninfo import make_conninfo

from rules.errors import Refusal
from tenday import postgres

# Roles belong to a server, and whoever restores becomes the owner of everything.
PORTABLE = ("--no-owner", "--no-privileges", "--no-tablespaces", "--no-comments")

# A job's download is a copy of what the backup holds anyway, and is kept for only a day.
WITHOUT_JOBS = "--exclude-table-data=jobs_job"

# pg_restore's --clean would leave behind the tables that an older backup does not know of.
CLEAR = """
DO $$
DECLARE found name;
BEGIN
    FOR found IN SELECT nspname FROM pg_namespace WHERE nspname !~ '^(pg_|information_schema$)'
    LOOP
        EXECUTE format('DROP SCHEMA IF EXISTS %I CASCADE', found);
    END LOOP;
END $$;
CREATE SCHEMA public;
"""


def server_version() -> int:
    return int(connection.pg_version) // 10_000  # type: ignore[attr-defined]


def _address() -> str:
    """Without the password, which anyone could read in the list of processes."""
    given = connection.get_connection_params()
    known = {key: str(value) for key, value in given.items() if isinstance(value, str | int)}
    known.pop("password", None)
    return f"--dbname={make_conninfo(**known)}"


def _run(name: str, *arguments: str | Path, output: IO[bytes]) -> None:
    password = connection.settings_dict["PASSWORD"]
    with (
        TemporaryFile("w+", errors="replace") as errors,
        subprocess.Popen(
            [postgres.client(name, server_version()), *arguments],
            env={**os.environ, **({"PGPASSWORD": password} if password else {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            # Ctrl-C on `serve` lets a daily backup finish. Any other caller kills it below.
            start_new_session=True,
        ) as process,
    ):
        assert process.stdout
        try:
            shutil.copyfileobj(process.stdout, output)
            process.wait()
        finally:
            process.kill()
        if process.returncode:
            errors.seek(0)
            reason = " ".join(errors.read(500).split()) or f"status {process.returncode}"
            raise Refusal(f"{name} failed, and nothing was changed: {reason}")


def dump(output: IO[bytes], snapshot: str) -> None:
    options = ("--no-password", "--format=custom", f"--snapshot={snapshot}")
    _run("pg_dump", _address(), *options, WITHOUT_JOBS, output=output)


def load(dump: Path) -> None:
    """Replace all that the database holds, in one transaction. It writes a file beside `dump`."""
    script = dump.with_suffix(".sql")
    with script.open("wb") as file:
        file.write(f"SET client_min_messages = error;{CLEAR}".encode())
        _run("pg_restore", *PORTABLE, "--file=-", dump, output=file)
        file.write(b"ANALYZE;\n")
    options = ("--no-password", "--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1")
    with Path(os.devnull).open("wb") as nowhere:
        _run("psql", _address(), *options, f"--file={script}", output=nowhere)
