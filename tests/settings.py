"""The product's own settings, in a scratch data folder and with outside services switched off."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="whypaper-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(WHYPAPER_DATA_DIR=_scratch, WHYPAPER_OFFLINE="true", WHYPAPER_MEANING_MODEL="")
# Playwright runs an event loop in the test's thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from whypaper.settings import *  # noqa: E402, F403
from whypaper.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads get connections of their own, as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
