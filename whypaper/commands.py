from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError

from common.errors import Refusal


class AsItIsCommand(BaseCommand):
    """Unlike a `DataCommand`, it neither sets up nor migrates the database that it finds."""

    requires_system_checks = ()  # they would import every view

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except OperationalError as error:
            raise CommandError(f"Cannot use the database: {error}") from error
