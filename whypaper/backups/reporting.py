"""What both commands print."""

from datetime import datetime
from typing import Never

from tqdm import tqdm

from accounts.models import User
from papers.models import Paper
from whypaper.backups.container import Manifest


def row_counter(doing: str) -> tqdm[Never]:
    """Shown only on a terminal."""
    return tqdm(desc=doing, unit=" rows", unit_scale=True, leave=False, disable=None)


def contents(manifest: Manifest) -> str:
    papers, accounts = (manifest.rows.get(model._meta.db_table, 0) for model in (Paper, User))
    made = datetime.fromisoformat(manifest.made)
    return (
        f"the site as of {made:%Y-%m-%d %H:%M:%S} UTC (papers: {papers:,}; accounts: {accounts:,})"
    )
