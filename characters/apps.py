from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from campaign.games.house_rules import holders
        from characters import chronicle  # noqa: F401 (registers its chroniclers)
        from characters.house_rules import Characters
        from downtime.advancing import passing
        from downtime.reports.bookkeeping import Bookkeeper

        passing.register(Bookkeeper())
        holders.register(Characters())
