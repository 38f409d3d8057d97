from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from accounts.archive import load_account
from accounts.models import User
from common.commands import DataCommand
from common.errors import Refusal


class Command(DataCommand):
    help = "Loads a reader's download into their account, however large it is."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("file", type=Path)

    def handle(self, *, username: str, file: Path, **_: Any) -> str:
        user = User.objects.filter(username=username).first()
        if not user:
            raise Refusal(f"There is no reader called “{username}”.")
        try:
            content = file.read_bytes()
        except OSError as error:
            raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
        return f"Loaded: {', '.join(load_account(user, content, is_upload=False))}"
