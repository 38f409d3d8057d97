from django.apps import AppConfig

from common.discovery import app_modules


class CommonConfig(AppConfig):
    name = "common"

    def ready(self) -> None:
        app_modules("receivers")
