from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandParser

from accounts.models import User
from accounts.tokens import create_token
from common.commands import DataCommand
from common.errors import Refusal


class Command(DataCommand):
    help = "Makes an API token for a reader, and prints it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--create", action="store_true", help="make the reader, with no password, if need be"
        )

    def handle(self, *, username: str, create: bool, **_: Any) -> str:
        user = User.objects.filter(username=username).first()
        if not user and not create:
            raise Refusal(f"There is no reader called “{username}”. Add --create to make one.")
        if user and not user.is_active:
            raise Refusal(f"The account “{username}” is switched off.")
        return create_token(user or new_reader(username), "Command line")[1]


def new_reader(username: str) -> User:
    try:
        User(username=username).clean_fields(exclude=["password"])
    except ValidationError as error:
        raise Refusal(f"“{username}” cannot be a user name. {error.messages[0]}") from None
    return User.objects.create_user(username)
