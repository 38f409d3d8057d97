"""Stalls a process at a chosen point, so that a test can strike exactly there."""

import json
import os
import pkgutil
import time

from django.apps import AppConfig
from django.conf import settings

WITH_CHORES = {"DJANGO_SETTINGS_MODULE": "tests.operating.chores.settings"}


class Chores(AppConfig):
    name = "tests.operating.chores"

    def ready(self):
        if path := os.environ.get("STALL_AFTER"):
            module, _, name = path.rpartition(".")
            setattr(pkgutil.resolve_name(module), name, stalling(pkgutil.resolve_name(path)))


def stalling(function):
    """Only the first call stalls. It lasts until its process is killed or `resume` appears."""

    def stall(*arguments, **options):
        result = function(*arguments, **options)
        if not (note := settings.DATA_DIR / "stalled").exists():
            draft = note.with_suffix(".draft")
            draft.write_text(json.dumps({"process": os.getpid(), "parent": os.getppid()}))
            draft.rename(note)
            while not (settings.DATA_DIR / "resume").exists():
                time.sleep(0.05)
        return result

    return stall


def stall_after(path):
    return {"STALL_AFTER": path, **WITH_CHORES}
