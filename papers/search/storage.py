"""Writing and opening search indexes: a generation's on disk, a reader's own in memory."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import tantivy
from django.db import connection

from papers import rows
from papers.search.schema import SCHEMA, search_document
from papers.search.searchers import Searcher

_WRITER_BYTES = 256_000_000
_SMALLEST_WRITER_BYTES = 15_000_000


@contextmanager
def writing(folder: Path, base: Path | None) -> Iterator[tantivy.IndexWriter]:
    """A writer on a new index that starts as `base`.

    Tantivy never changes a file once it is written, so the two indexes can share theirs.
    """
    if base:
        locks = shutil.ignore_patterns("*.lock")
        shutil.copytree(base, folder, copy_function=_link, ignore=locks)
    else:
        folder.mkdir()
    writer = _opened(tantivy.Index(SCHEMA, str(folder))).writer(_WRITER_BYTES, num_threads=1)
    try:
        yield writer
        writer.commit()
    finally:
        writer.wait_merging_threads()


def open_searcher(folder: Path) -> Searcher:
    return Searcher(_opened(tantivy.Index.open(str(folder))))


def private_searcher(owner_id: int) -> Searcher | None:
    """The owner's records as they are now, or None if there are none."""
    with connection.cursor() as cursor:
        sql = f"SELECT COUNT(*), MAX(stamp) FROM {rows.TABLE} WHERE owner_id = %s"
        cursor.execute(sql, [owner_id])
        count, stamp = cursor.fetchone()
    return _private_searcher(owner_id, count, stamp) if count else None


@lru_cache(maxsize=64)
def _private_searcher(owner_id: int, _count: int, _stamp: int) -> Searcher:
    index = _opened(tantivy.Index(SCHEMA))
    writer = index.writer(_SMALLEST_WRITER_BYTES, num_threads=1)
    for paper in rows.papers_with("owner_id", [owner_id]):
        writer.add_document(search_document(paper, with_text=False))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return Searcher(index)


def _opened(index: tantivy.Index) -> tantivy.Index:
    index.config_reader("manual")
    return index


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # some network file systems have no hard links
        shutil.copyfile(source, target)
