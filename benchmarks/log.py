"""Times the log's pages at 100,000 rolls: `.venv/bin/python -m benchmarks.log`."""

# ruff: noqa: T201

import sys
import time
from statistics import median
from typing import TYPE_CHECKING

from benchmarks.advance import temporary_site

if TYPE_CHECKING:
    from campaign.models import Member

ROLLS, A_DAY, RUNS = 100_000, 50, 5
MOST_QUERIES = 12

REPEAT = """
    WITH original AS (
        SELECT roll.*, actor_id, row_number() OVER () - 1 AS place, count(*) OVER () AS among
        FROM characters_roll roll JOIN campaign_action act ON act.id = action_id
        WHERE roll.campaign_id = %(campaign)s
    ), copy AS MATERIALIZED (
        SELECT original.*, n, nextval('campaign_action_id_seq') AS act
        FROM generate_series(0, %(rolls)s - 1) n JOIN original ON place = mod(n, among) ORDER BY n
    ), acts AS (
        INSERT INTO campaign_action (id, campaign_id, actor_id, kind, key, day, created_at)
        SELECT act, campaign_id, actor_id, 'roll', gen_random_uuid(), %(day)s + n / %(a_day)s, now()
        FROM copy
    )
    INSERT INTO characters_roll (action_id, {columns}) SELECT act, {columns} FROM copy ORDER BY n
"""


def long_campaign() -> "Member":
    """A player of the demo campaign, after its rolls have been made over and over."""
    from django.db import connection

    from campaign.models import Member
    from characters.models import Roll
    from tenday.demo import ensure_demo

    ensure_demo("benchmark")
    player = Member.objects.filter(user__username="player1").earliest("campaign_id")
    fields = (f for f in Roll._meta.fields if f.name not in ("id", "action", "retry_of"))
    sizes = {"rolls": ROLLS, "day": player.campaign.day, "a_day": A_DAY}
    sizes["campaign"] = player.campaign_id
    with connection.cursor() as cursor:
        cursor.execute(REPEAT.format(columns=", ".join(f.column for f in fields)), sizes)
        cursor.execute("ANALYZE")
    return player


def measure(member: "Member", address: str) -> tuple[float, int]:
    """Median milliseconds, and queries."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(SERVER_NAME="localhost")
    client.force_login(member.user, "django.contrib.auth.backends.ModelBackend")
    times = []
    for _ in range(RUNS):
        with CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            response = client.get(address)
            times.append(time.perf_counter() - start)
        if response.status_code != 200:
            sys.exit(f"{address} answered {response.status_code}.")
    return 1000 * median(times), len(queries)


def main() -> int:
    with temporary_site():
        from django.urls import reverse

        player = long_campaign()
        filters = {
            "The newest page": {},
            "90,000 rolls back": {"before": f"{ROLLS // 10}.0.0.0"},
            "By person": {"person": player.user_id},
            "By character": {"character": player.user.characters.earliest("pk").pk},
            "By skill": {"skill": "Singing"},
            "By a skill never rolled": {"skill": "Calligraphy"},
            "By the first day": {"to": "today"},
        }
        print(f"{'Page':24} {'ms':>6} Queries")
        most = 0
        for name, query in filters.items():
            taken, count = measure(player, reverse("rolls:log", args=[1], query=query))
            print(f"{name:24} {taken:6.0f} {count:7}", flush=True)
            most = max(most, count)
        fairness = measure(player, reverse("dicebox:fairness", args=[1]))
        print("{:24} {:6.0f} {:7}".format("Fairness", *fairness))
    return most > MOST_QUERIES


if __name__ == "__main__":
    sys.exit(main())
