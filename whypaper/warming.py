"""Does before the first request the work that would otherwise make it slow."""

import logging

from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import reverse

from common.discovery import app_modules

logger = logging.getLogger(__name__)


def warm_shared() -> None:
    """Once, before the web workers are forked: imports every view and compiles every template."""
    reverse("accounts:sign-in")
    folder = settings.ASSETS_DIR / "templates"
    for path in folder.rglob("*.html"):
        get_template(str(path.relative_to(folder)))


def warm_process() -> None:
    """In each web worker, for what cannot cross a fork: calls `warm_up` of each app's warmup.py."""
    for module in app_modules("warmup"):
        try:
            module.warm_up()
        except Exception:
            # A damaged index, say: the site must still start, so that it can be mended.
            logger.exception("%s failed", module.__name__)
    connections.close_all()
