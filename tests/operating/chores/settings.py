from whypaper.settings import *  # noqa: F403
from whypaper.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.operating.chores"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # as the tests' own
