from whypaper.settings import *  # noqa: F403
from whypaper.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.operating.chores"]
