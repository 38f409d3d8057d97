"""What keeps a wrong data folder or database from replacing a good backup."""

from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import orjson
from django.conf import settings
from django.db import connection

from accounts.models import User
from common.database import check_database, is_in_use
from common.errors import Refusal
from papers.status import lacks_index_folder
from whypaper.backups import container


def check_site() -> None:
    check_database()
    has_tables = User._meta.db_table in connection.introspection.table_names()
    if not has_tables or (not is_in_use() and lacks_index_folder()):
        raise Refusal(f"There is no site in {settings.DATA_DIR}. Set WHYPAPER_DATA_DIR.")


def check_replaceable(path: Path) -> None:
    """Any command sets a mistyped folder up as a site, but with no accounts or a key of its own."""
    with suppress(*container.DAMAGE), ZipFile(path) as old:
        had_accounts = orjson.loads(old.read(container.MANIFEST))["rows"][User._meta.db_table]
        has_same_key = old.read(container.SECRET_KEY) == settings.SECRET_KEY.encode()
        if not has_same_key or (had_accounts and not User.objects.exists()):
            raise Refusal(
                f"{path} is a backup of another site than the one in {settings.DATA_DIR}, or from "
                "before its secret key changed. It was left as it is. Set WHYPAPER_DATA_DIR, or "
                "choose another name."
            )
