from django.apps import AppConfig


class TendayConfig(AppConfig):
    name = "tenday"
