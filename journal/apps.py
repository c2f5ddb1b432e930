from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "journal"

    def ready(self) -> None:
        from journal.prose import links  # noqa: F401
        from journal.timeline import chronicle  # noqa: F401
