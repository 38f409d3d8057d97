"""Does before the first request the work that would otherwise make it slow."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import connections
from django.template.loader import get_template
from django.urls import NoReverseMatch, get_resolver, reverse

from common.discovery import app_modules

logger = logging.getLogger(__name__)


def warm_shared() -> None:
    """Once, before the web workers are forked: imports every view and compiles every template."""
    for namespace in get_resolver().namespace_dict:
        with suppress(NoReverseMatch):
            reverse(f"{namespace}:")  # looking for any name fills the namespace's tables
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
