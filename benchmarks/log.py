"""Times the log's filters in a ten-year campaign: `.venv/bin/python -m benchmarks.log`."""

import sys
from statistics import median

from benchmarks.harness import Visitor, count_queries, served, temporary_site, verdict

RUNS, MOST_QUERIES = 5, 12


def main() -> int:
    with temporary_site():
        from django.urls import reverse

        from benchmarks.decade import Decade

        decade = Decade()
        decade.add_history(1)
        campaign, user = decade.campaign, decade.player.user
        old_roll = campaign.outbox.filter(kind="roll.made").order_by("pk")[10_000]
        filters = {
            "The newest page": {},
            "90,000 rolls back": {"before": old_roll.pk},
            "By person": {"person": user.pk},
            "By character": {"character": decade.character.pk},
            "By skill": {"skill": "Singing"},
            "By a skill never rolled": {"skill": "Calligraphy"},
            "By the first year": {"to": f"{decade.first_day + 365 - campaign.day} days"},
        }
        paths = {
            name: reverse("rolls:log", args=[campaign.pk], query=query)
            for name, query in filters.items()
        }
        counts = {name: count_queries(user, path) for name, path in paths.items()}
        paths["Fairness"] = reverse("dicebox:fairness", args=[campaign.pk])
        with served() as server:
            visitor = Visitor(server, user)
            print(f"{'Page':24} {'ms':>6} Queries")
            for name, path in paths.items():
                taken = median(visitor.get(path).milliseconds for _ in range(RUNS))
                print(f"{name:24} {taken:6.0f} {counts.get(name, ''):7}", flush=True)
    return verdict({f"The log: {MOST_QUERIES} queries": max(counts.values()) <= MOST_QUERIES})


if __name__ == "__main__":
    sys.exit(main())
