import json
import os
import re
import signal
import socket
import subprocess
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psycopg
import pytest

from tenday.hosting import postgres
from tenday.hosting.cluster import USER, Cluster
from tests.tenday.processes import PATIENCE, TENDAY, complaint, tenday, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("data_folder")]

COUNT_USERS = "from campaign.models import User; print(User.objects.count())"


@dataclass
class Site:
    process: subprocess.Popen
    port: int

    def get(self, path, **headers):
        return self.ask("GET", path, None, **headers)

    def ask(self, method, path, body, **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            headers = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
            return response

    def guess_password(self, **headers):
        token = "t" * 32
        body = f"username=asha&password=guess&csrfmiddlewaretoken={token}"
        form = {"Content_Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={token}"}
        return self.ask("POST", "/accounts/login/", body, **form, **headers)

    def stop(self, how=signal.SIGTERM):
        """Stop the site, and return what it printed after its first line."""
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        # The pipe ends only when every worker has left too.
        return self.process.stdout.read()


@pytest.fixture
def serve(data_folder):
    sites = []

    def serve(*options, port=None):
        port = port or free_port()
        command = [*TENDAY, "--port", str(port), *options]
        site = Site(subprocess.Popen(command, stdout=subprocess.PIPE, text=True), port)
        sites.append(site)
        assert site.process.stdout.readline().startswith("Tenday is at ")
        assert site.get("/healthz").status == 200
        return site

    yield serve
    for site in sites:
        site.stop()
        site.process.stdout.close()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def count_users():
    return int(tenday("shell", "--verbosity", "0", "--command", COUNT_USERS).stdout)


def test_the_first_start_serves_the_site_and_invites_its_owner(serve, data_folder):
    site = serve()

    assert site.get("/accounts/login/").status == 200
    assert site.get("/accounts/login/", Host="elsewhere.example").status == 400
    assert count_users() == 0
    assert site.get("/healthz").status == 200

    script = site.get("/static/django_htmx/django-htmx.js", Accept_Encoding="gzip")
    assert script.headers["Content-Encoding"] == "gzip"
    again = site.get("/static/django_htmx/django-htmx.js", If_None_Match=script.headers["ETag"])
    assert again.status == 304

    assert re.search(rf"http://127\.0\.0\.1:{site.port}/\S+", site.stop(signal.SIGINT))
    assert site.process.returncode == 0
    assert not Cluster(data_folder).is_up()


def test_a_start_after_a_hard_kill_needs_no_clean_up(serve, data_folder):
    killed = serve("--workers", "2")
    killed.stop(signal.SIGKILL)

    site = serve("--workers", "2", port=killed.port)

    site.stop(signal.SIGTERM)
    assert site.process.returncode == 0
    assert not Cluster(data_folder).is_up()


def server_process(cluster):
    return int((cluster.data / "postmaster.pid").read_text().split()[0])


def test_the_site_starts_its_database_again_as_soon_as_it_can(serve, data_folder):
    cluster = Cluster(data_folder)
    site = serve()

    # As on a full disk, PostgreSQL stops, and cannot start for a while.
    (obstacle := cluster.data / "postgresql.auto.conf").write_text("nonsense")
    os.kill(server_process(cluster), signal.SIGQUIT)
    wait_until(lambda: site.get("/healthz").status == 503)
    page, form = site.get("/", Cookie=f"sessionid={'s' * 32}"), site.guess_password()
    assert (page.status, page.headers["Refresh"]) == (503, "5")
    assert "This page will try again by itself." in page.text
    assert (form.status, form.headers["Refresh"]) == (503, None)
    assert "send the form again" in form.text

    obstacle.write_text("")
    wait_until(lambda: site.get("/healthz").status == 200)
    wait_until(lambda: site.guess_password().status == 200)


def test_an_evening_is_backed_up_at_the_stop_even_if_postgresql_is_stopped_with_it(
    serve, data_folder, monkeypatch
):
    cluster = Cluster(data_folder)
    site = serve()
    reset_link()

    os.kill(server_process(cluster), signal.SIGTERM)
    site.stop()

    assert site.process.returncode == 0
    backup = max((data_folder / "backups").glob("tenday-daily-*"))
    monkeypatch.setenv("TENDAY_DATA", str(data_folder / "elsewhere"))
    assert tenday("restore", backup).returncode == 0
    assert count_users() == 1


@pytest.mark.parametrize("is_outside", [False, True])
def test_a_running_site_is_not_restored_over_after_postgresql_has_restarted(
    serve, data_folder, monkeypatch, tmp_path, is_outside
):
    cluster = Cluster(data_folder)
    if is_outside:
        monkeypatch.setenv("DATABASE_URL", f"postgres://{USER}@/postgres?host={cluster.data}")
    with cluster.running():
        site = serve()
        backup = tmp_path / "site.zip"
        assert tenday("backup", backup).returncode == 0
        reset_link()

        # The site is held still, so that the restore comes before it has noticed anything.
        site.process.send_signal(signal.SIGSTOP)
        try:
            postgres.run(postgres.programs() / "pg_ctl", "stop", f"--pgdata={cluster.data}")
            cluster.revive()
            command = [*TENDAY, "restore", backup, "--overwrite"]
            restore = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
            wait_until(lambda: restore.poll() is not None or (is_outside and is_locked(cluster)))
        finally:
            site.process.send_signal(signal.SIGCONT)

        assert "Stop it first" in restore.communicate()[1]
        assert count_users() == 1
        site.stop()


def is_locked(cluster):
    with psycopg.connect(host=str(cluster.socket_folder), user=USER, dbname="postgres") as server:
        return server.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount


def test_a_site_is_carried_over_when_its_postgresql_has_been_replaced(serve, data_folder):
    site = serve()
    reset_link()
    assert "no newer one" in complaint("upgrade_database")
    site.stop()
    old = data_folder / "postgres"
    (old / "PG_VERSION").write_text("14\n")
    before = {path: path.stat().st_mtime_ns for path in old.rglob("*")}

    for command in (["serve", "--port", "0"], ["verify"], ["backup", data_folder / "site.zip"]):
        assert "`tenday upgrade_database` carries the site over" in complaint(*command)
    (damaged := data_folder / "damaged.zip").write_bytes(b"PK\x03\x04")
    assert "Nothing was changed" in complaint("upgrade_database", damaged)
    upgraded = json.loads(tenday("upgrade_database", "--json").stdout)

    assert "tenday-daily-" in upgraded["backup"]
    assert count_users() == 1
    assert {path: path.stat().st_mtime_ns for path in old.rglob("*")} == before
    assert set(data_folder.glob("*/PG_VERSION")) == {
        old / "PG_VERSION",
        Path(upgraded["new"], "PG_VERSION"),
    }


def test_the_demo_has_logins_and_a_database_of_its_own(serve, monkeypatch):
    printed = serve("--demo", "--password", "open sesame").stop()

    assert "dm, player1, player2, player3, player4, outsider" in printed
    assert "open sesame" in printed
    tenday("migrate")
    assert count_users() == 0
    monkeypatch.setenv("TENDAY_DEMO", "1")
    assert count_users() >= 6


def test_a_site_can_sit_behind_a_proxy_with_an_outside_database(serve, data_folder, monkeypatch):
    outside = Cluster(data_folder, durable=False)
    monkeypatch.setenv("DATABASE_URL", f"postgres://{USER}@/postgres?host={outside.socket_folder}")
    monkeypatch.setenv("TENDAY_DATA", str(data_folder / "site"))
    monkeypatch.setenv("TENDAY_URL", "https://tenday.example.org")

    with outside.running():
        site = serve()
        plain = site.get("/accounts/login/", Host="tenday.example.org")
        secure = site.get("/accounts/login/", Host="tenday.example.org", X_Forwarded_Proto="https")
        proxied = {"Host": "tenday.example.org", "Origin": "https://tenday.example.org"}
        guesses = [
            site.guess_password(X_Forwarded_Proto="https", X_Forwarded_For=client, **proxied).status
            for client in ["192.0.2.1"] * 5 + ["192.0.2.2"]
        ]
        printed = site.stop()

    assert guesses == [200, 200, 200, 200, 429, 200]
    assert "default-src 'self'" in secure.headers["Content-Security-Policy"]
    assert "unsafe" not in secure.headers["Content-Security-Policy"]
    assert plain.headers["Location"] == "https://tenday.example.org/accounts/login/"
    assert secure.status == 200
    assert "Secure" in secure.headers["Set-Cookie"]
    assert "https://tenday.example.org/" in printed
    assert [path.name for path in (data_folder / "site").iterdir()] == ["secret-key"]


def test_a_taken_port_gets_one_line_and_starts_nothing(data_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"port {port} (Address already in use)" in complaint("--port", str(port))
    assert not any(data_folder.iterdir())


def test_a_site_open_to_the_network_answers_at_the_address_that_it_prints(serve):
    site = serve("--host", "0.0.0.0", "--workers", "2")
    directions = site.process.stdout.readline()
    if "on no network" in directions:
        pytest.skip("This machine has only a loopback interface.")
    [address] = re.findall(r"^Phones on the same network open http://([\d.]+:\d+)/", directions)

    assert not address.startswith("127.")
    assert site.get("/accounts/login/", Host=address).status == 200
    assert site.get("/accounts/login/", Host="elsewhere.example").status == 400
    assert site.get("/accounts/login/", Host=socket.gethostname()).status == 200
    assert reset_link().stdout.startswith(f"http://{address}/accounts/")


def reset_link():
    make = "from campaign.models import User; User.objects.get_or_create(username='asha')"
    assert tenday("shell", "--command", make).returncode == 0
    return tenday("reset_link", "asha")


def test_a_reset_link_leads_to_the_running_site(serve, monkeypatch):
    site = serve()
    printed = reset_link()
    assert printed.stderr == ""
    assert (
        site.get(printed.stdout.strip().removeprefix(f"http://127.0.0.1:{site.port}")).status == 302
    )
    site.stop()

    with monkeypatch.context() as service:
        service.setenv("TENDAY_URL", "https://tenday.example.org")
        serve()
    assert tenday("reset_link", "asha").stdout.startswith("https://tenday.example.org/accounts/")


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_a_proxy_is_trusted_when_the_site_listens_on_ipv6_too(serve, monkeypatch):
    monkeypatch.setenv("TENDAY_URL", "https://tenday.example.org")
    site = serve("--host", "::")
    proxied = {"Host": "tenday.example.org", "Origin": "https://tenday.example.org"}

    guesses = [
        site.guess_password(X_Forwarded_Proto="https", X_Forwarded_For=client, **proxied).status
        for client in ["192.0.2.1"] * 5 + ["192.0.2.2"]
    ]

    assert guesses == [200, 200, 200, 200, 429, 200]
