import os
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Barrier

import psutil
import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from tenday.hosting import postgres
from tenday.hosting.cluster import SOCKET, USER, Cluster
from tests.tenday.processes import PATIENCE, wait_until


@pytest.fixture
def cluster(data_folder):
    return Cluster(data_folder, durable=False)


def query(cluster, statement):
    with psycopg.connect(host=str(cluster.socket_folder), user=USER, dbname="postgres") as server:
        return server.execute(statement).fetchone()[0]


def test_the_cluster_is_reached_only_through_a_private_socket(cluster):
    with cluster.running():
        assert query(cluster, "SHOW listen_addresses") == ""
        assert stat.S_IMODE(cluster.socket_folder.stat().st_mode) == 0o700


def test_names_in_any_alphabet_sort_and_change_case_as_people_expect(cluster):
    names = "unnest(ARRAY['Zed', 'Éowyn', 'ada', 'Ярослав']) AS name"
    with cluster.running():
        ordered = query(cluster, f"SELECT array_agg(lower(name) ORDER BY name) FROM {names}")

    assert ordered == ["ada", "éowyn", "zed", "ярослав"]


def test_the_cluster_runs_until_its_last_user_leaves(cluster):
    with ExitStack() as second_user:
        with cluster.running():
            second_user.enter_context(cluster.running())
        assert cluster.is_up()
    assert not cluster.is_up()


def test_users_who_arrive_together_share_one_cluster(cluster):
    everyone_is_in = Barrier(3, timeout=PATIENCE)

    def use(_):
        with cluster.running():
            everyone_is_in.wait()
            return query(cluster, "SELECT pg_postmaster_start_time()")

    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(use, range(3)))) == 1
    assert not cluster.is_up()


def test_a_killed_server_starts_again_with_no_clean_up(cluster):
    with cluster.running():
        os.kill(int((cluster.data / "postmaster.pid").read_text().split()[0]), signal.SIGKILL)
        wait_until(lambda: not cluster.is_up())

    with cluster.running():
        assert query(cluster, "SELECT 1") == 1


def test_a_server_that_has_lost_its_socket_is_stopped_before_another_starts(cluster):
    with cluster.running():
        (cluster.socket_folder / SOCKET).unlink()
        cluster.revive()

        assert query(cluster, "SELECT 1") == 1
        assert "database system is shut down" in cluster.log.read_text()


def test_the_cluster_keeps_nothing_in_dev_shm(cluster):
    with cluster.running():
        assert query(cluster, "SHOW dynamic_shared_memory_type") == "mmap"
        server = psutil.Process(int((cluster.data / "postmaster.pid").read_text().split()[0]))
        with suppress(AttributeError, psutil.AccessDenied):  # Not every system shows these.
            assert [each for each in server.memory_maps() if "/dev/shm" in each.path] == []


def test_a_program_that_an_uninstalled_version_left_behind_is_passed_over(tmp_path, monkeypatch):
    (wrapper := tmp_path / "pg_restore").write_text("#!/bin/sh\nexit 1\n")
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    assert postgres.client("pg_restore", 15) != wrapper


def test_a_data_folder_too_deep_for_a_socket_still_works(data_folder):
    cluster = Cluster(data_folder / ("a long name, with a comma " * 5), durable=False)
    data_folder.chmod(0o755)

    with cluster.running():
        assert query(cluster, "SELECT 1") == 1
        assert stat.S_IMODE(cluster.socket_folder.stat().st_mode) == 0o700
    assert not cluster.socket_folder.exists()


def test_data_from_a_version_that_is_not_installed_is_left_alone(cluster):
    cluster.data.mkdir()
    (cluster.data / "PG_VERSION").write_text("99\n")

    with pytest.raises(ImproperlyConfigured, match="made by PostgreSQL 99"), cluster.running():
        pass


def test_a_machine_without_postgresql_is_told_what_to_install(cluster, monkeypatch):
    monkeypatch.setattr(postgres, "installations", dict)

    with pytest.raises(ImproperlyConfigured, match="Install PostgreSQL 15"), cluster.running():
        pass


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root runs the server as another user.")
def test_root_is_told_when_postgres_cannot_reach_the_data_folder(data_folder):
    cluster = Cluster(data_folder / "inside a private folder")

    with pytest.raises(ImproperlyConfigured, match="cannot reach"), cluster.running():
        pass
