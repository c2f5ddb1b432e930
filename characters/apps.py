from django.apps import AppConfig


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        # Models cannot be imported until every app is loaded.
        from downtime.advancing import passing
        from downtime.reports.bookkeeping import Bookkeeper

        passing.register(Bookkeeper())
