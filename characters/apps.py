from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from calendar_app.advancing import passing
        from campaign.house_rules import holders
        from characters import chronicle  # noqa: F401 (registers its chroniclers)
        from characters.downtime.bookkeeping import Bookkeeper
        from characters.house_rules import Characters

        passing.register(Bookkeeper())
        holders.register(Characters())
