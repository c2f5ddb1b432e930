from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from tenday.hosting.backups import automatic


class TendayConfig(AppConfig):
    name = "tenday"

    def ready(self) -> None:
        # The signal comes once for each app that has models, so any one of them will do.
        pre_migrate.connect(automatic.before_migration, apps.get_app_config("campaign"))
