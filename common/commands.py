"""What every command shares: it works on an empty or old data folder, and refuses plainly."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from common.database import migrate
from common.errors import Refusal
from common.outages import outage


class DataCommand(BaseCommand):
    migrates = True
    requires_system_checks: Any = ()  # they would import every view

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if self.migrates:
                migrate()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        except Exception as error:
            if outage(error):
                raise CommandError(f"Stopped, with nothing lost: {error}") from error
            raise
