"""Fills the demo's data folder: each app's demo.py has a `populate(reader)`."""

import sys

from django.conf import settings

from accounts import guest
from accounts.models import User
from common.discovery import app_modules


def prepare_demo() -> None:
    finished = settings.DATA_DIR / "populated"
    readers = User.objects.filter(username=guest.USERNAME)
    if finished.exists() and readers.exists():
        return
    readers.delete()  # with whatever an interrupted start left half made
    reader = User.objects.create_user(guest.USERNAME)
    for module in app_modules("demo"):
        if module is not sys.modules[__name__]:
            module.populate(reader)
    finished.touch()
