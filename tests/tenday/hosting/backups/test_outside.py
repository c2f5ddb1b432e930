"""An outside database that Tenday shares with others, as a user without special rights."""

import subprocess
from pathlib import Path

import psycopg
import pytest

from tenday.hosting.cluster import USER, Cluster
from tests.tenday.processes import TENDAY, complaint, tenday

RELEASE_1 = Path(__file__).parents[3] / "release_1" / "backup.zip"
NEIGHBOUR = """
    CREATE SCHEMA shop AUTHORIZATION grocer;
    CREATE EXTENSION pg_trgm;
    GRANT CREATE ON SCHEMA public TO grocer;
    SET ROLE grocer;
    CREATE TABLE shop.goods AS SELECT 'figs' AS name;
    CREATE INDEX goods_names ON shop.goods USING gin (name gin_trgm_ops);
    CREATE TABLE public.prices (id serial PRIMARY KEY);
    INSERT INTO public.prices DEFAULT VALUES;
    RESET ROLE;
"""
SHOP = "SELECT name, id, 'shop.goods_names'::regclass::text FROM shop.goods, public.prices"


@pytest.fixture
def outside(data_folder, monkeypatch):
    """Make a database with these options, point Tenday at it, and return a superuser's session."""
    cluster = Cluster(data_folder, durable=False)
    address = {"host": str(cluster.socket_folder), "user": USER, "autocommit": True}
    with cluster.running(), psycopg.connect(**address, dbname="postgres") as server:
        server.execute("CREATE ROLE host LOGIN; CREATE ROLE grocer")

        def outside(name, options=""):
            server.execute(f"CREATE DATABASE {name} OWNER host TEMPLATE template0 {options}")
            monkeypatch.setenv("DATABASE_URL", f"postgres://host@/{name}?host={address['host']}")
            return psycopg.connect(**address, dbname=name)

        yield outside


def succeed(*arguments):
    result = tenday(*arguments)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.slow
def test_only_tendays_own_tables_are_backed_up_and_replaced(outside, tmp_path):
    with outside("shared") as admin:
        admin.execute(NEIGHBOUR)
        succeed("restore", RELEASE_1)
        admin.execute("UPDATE campaign_campaign SET name = 'The public.house'")
        succeed("backup", backup := tmp_path / "site.zip")
        admin.execute("UPDATE campaign_campaign SET name = 'Played on'")

        admin.execute("CREATE VIEW shop.customers AS SELECT username FROM campaign_user")
        assert "shop.customers depends on" in complaint("restore", backup, "--overwrite")
        admin.execute("DROP VIEW shop.customers")
        succeed("restore", backup, "--overwrite")

        assert set(admin.execute("SELECT name FROM campaign_campaign")) == {("The public.house",)}
        assert admin.execute(SHOP).fetchall() == [("figs", 1, "shop.goods_names")]

    with outside("own_schema") as admin:
        admin.execute("CREATE SCHEMA host AUTHORIZATION host")
        admin.execute(NEIGHBOUR)
        succeed("restore", backup)
        assert admin.execute("SELECT FROM host.campaign_campaign").rowcount == 5
        succeed("backup", backup)

    with outside("plain") as admin:
        succeed("restore", backup)
        assert admin.execute("SELECT FROM public.campaign_campaign").rowcount == 5
        assert admin.execute("SELECT search_fold('Éowyn')").fetchone() == ("eowyn",)
        assert admin.execute("SELECT to_regclass('prices')").fetchone() == (None,)


@pytest.mark.slow
def test_a_locale_that_breaks_search_is_named_at_the_start(outside):
    outside("bytes", "LOCALE_PROVIDER libc LOCALE 'C'").close()

    command = [*TENDAY, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as site:
        first = site.stdout.readline().decode()
        site.terminate()

    assert "LC_CTYPE=C " in first
    assert "createdb" in first
