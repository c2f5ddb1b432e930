import os

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from rules.errors import Refusal
from tenday import chores
from tenday.backups import automatic, making
from tests.factories import client_for, make_user


def named(ending):
    return f"{connection.settings_dict['NAME']}-{ending}.zip"


def names(folder):
    return {path.name for path in folder.iterdir()}


def test_a_day_gets_one_backup_and_only_the_latest_are_kept(private, monkeypatch):
    automatic.daily()
    assert not private.exists()

    make_user("someone")
    private.mkdir()
    others = {"mine.zip", named("before-restore-2020-01-01T000000Z"), "demo-daily-2020-01-01.zip"}
    for name in (*others, *(named(f"daily-2020-01-0{day}") for day in range(1, 5)), ".old.part"):
        (private / name).touch()
        os.utime(private / name, (0, 0))
    today = named(f"daily-{timezone.now():%Y-%m-%d}")

    automatic.daily()
    monkeypatch.setattr(making, "back_up", None)
    automatic.daily()

    assert names(private) == {*others, named("daily-2020-01-03"), named("daily-2020-01-04"), today}


def test_an_outside_database_or_a_setting_of_none_gets_no_backups(private, monkeypatch, settings):
    make_user("someone")
    with monkeypatch.context() as patch:
        patch.setenv("DATABASE_URL", "postgres:///elsewhere")
        automatic.daily()
    settings.KEEP_BACKUPS = 0
    automatic.daily()

    assert not private.exists()


def test_a_failure_is_logged_and_shown_to_the_owner_until_a_backup_succeeds(private, table, caplog):
    table.dm.user.is_owner = True
    table.dm.user.save()
    pages = ("/", table.campaign.get_absolute_url())
    private.write_text("A file is in the folder's way.")

    chores.do_round()

    assert "The daily backup failed" in caplog.text
    for address in pages:
        assert "backups: File exists" in client_for(table.dm).get(address).text
        assert "backup" not in client_for(table.player).get(address).text

    private.unlink()
    chores.do_round()

    assert len(names(private)) == 1
    assert "backup" not in client_for(table.dm).get("/").text


def test_nothing_is_migrated_without_a_backup(private):
    make_user("someone")
    private.write_text("A file is in the folder's way.")

    with pytest.raises(Refusal, match=r"not migrated.*File exists"):
        call_command("migrate", "sessions", "zero", verbosity=0)
    assert ("sessions", "0001_initial") in MigrationRecorder(connection).applied_migrations()


def test_tries_at_one_migration_keep_only_the_last_backup(private, monkeypatch):
    make_user("someone")
    monkeypatch.setattr(making, "moment", iter("12").__next__)

    automatic.before_migration(plan=[])
    assert not private.exists()
    automatic.before_migration(plan=["a migration"])
    automatic.before_migration(plan=["the same again"])

    assert names(private) == {named("before-migration-2")}
