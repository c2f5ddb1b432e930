"""Carrying the private cluster over to a newer major version of PostgreSQL, by way of backups."""

import os
import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from rules.errors import Refusal
from tenday.hosting import data_folder, database, postgres
from tenday.hosting.backups import automatic, files
from tenday.hosting.cluster import Cluster

SITE, DEMO = "tenday", "tenday_demo"


@dataclass(frozen=True, slots=True)
class Upgraded:
    postgresql: int
    old: Path
    new: Path
    backup: Path | None
    """The backup that was restored, or None if the data came straight from the old cluster."""
    made_at: datetime | None
    is_empty: bool
    """There was no site to carry over, or only the demo."""


def upgrade(chosen: Path | None) -> Upgraded:
    """Build the new cluster in a temporary folder, and then move it next to the old one."""
    cluster = Cluster(data_folder.location())
    if not database.is_private() or not cluster.data.exists():
        raise Refusal("There is no private cluster here. Check TENDAY_DATA and DATABASE_URL.")
    installed = postgres.installations()
    if (newest := max(installed, default=0)) <= cluster.version:
        raise Refusal(f"The site has PostgreSQL {cluster.version}, and no newer one is installed.")
    if cluster.is_in_use():
        raise Refusal("This site is running. Stop it first.")
    old, new = cluster.data, cluster.folder / f"postgres-{newest}"
    with TemporaryDirectory(dir=cluster.folder, prefix="upgrading-") as workshop:
        draft = Cluster(Path(workshop))
        if is_fresh := not chosen and (cluster.version in installed or cluster.is_up()):
            backups = _made_now(cluster, draft.folder)
        else:
            backups = _made_before(cluster, chosen)
        with draft.running():
            for name, path in backups.items():
                _run_command(draft, name, "restore", path.resolve())
        backup = None if is_fresh else backups.get(SITE)
        draft.data.rename(new)
    made_at = files.manifest_of(backup).made_at if backup else None
    return Upgraded(newest, old, new, backup, made_at, is_empty=SITE not in backups)


def _made_now(cluster: Cluster, folder: Path) -> dict[str, Path]:
    with cluster.running(), database.connect(dbname="postgres") as server:
        present = "SELECT datname FROM pg_database WHERE datname = ANY (%s)"
        backups = {n: folder / f"{n}.zip" for (n,) in server.execute(present, [[SITE, DEMO]])}
        for name, path in list(backups.items()):
            with database.connect(dbname=name) as session:
                if session.execute("SELECT WHERE to_regclass('django_migrations') > 0").rowcount:
                    _run_command(cluster, name, "backup", path)
    return {name: path for name, path in backups.items() if path.exists()}


def _made_before(cluster: Cluster, chosen: Path | None) -> dict[str, Path]:
    latest = {name: automatic.latest(cluster.folder / "backups", name) for name in (SITE, DEMO)}
    latest[SITE] = chosen or latest[SITE]
    if not any(latest.values()):
        raise Refusal(
            f"{cluster.folder / 'backups'} holds no backup. Name one, or install PostgreSQL "
            f"{cluster.version} beside the new version and run this again."
        )
    return {name: path for name, path in latest.items() if path}


def _run_command(cluster: Cluster, name: str, *arguments: str | Path) -> None:
    """Run a command in a subprocess, since Django's settings name one cluster and database."""
    site = {"TENDAY_DATA": str(cluster.folder), "TENDAY_DEMO": str(name == DEMO)}
    result = subprocess.run(
        [sys.executable, "-c", "from tenday.cli import main; main()", *arguments],
        env=os.environ | site | {"TENDAY_KEEP_BACKUPS": "0"},
        cwd=settings.BASE_DIR,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        raise Refusal(f"Nothing was changed. {result.stderr.removeprefix('tenday: ')}")
