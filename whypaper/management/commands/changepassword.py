from typing import Any

from django.contrib.auth.management.commands import changepassword

from common.commands import DataCommand
from whypaper.backups.checks import check_site


class Command(DataCommand, changepassword.Command):
    help = "Asks for a user's new password, and sets it."
    migrates = requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str | None:
        check_site()
        return super().handle(*args, **options)
