"""Papers in and out of their table in plain SQL, several times faster than through the ORM."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from functools import cache
from typing import Any

import orjson
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models.base import ModelState
from more_itertools import chunked

from papers.models import LIST_FIELDS, Paper

CHUNK = 2_000
TABLE = Paper._meta.db_table
COLUMNS = [field.attname for field in Paper._meta.concrete_fields]
_WRITTEN = COLUMNS[1:]  # all but the id
_SELECT = f"SELECT {', '.join(COLUMNS)} FROM {TABLE}"


def papers_with(column: str, values: Iterable[Any]) -> Iterator[Paper]:
    """The papers, whoever owns them, that have one of the values in an indexed column."""
    for chunk in chunked(values, CHUNK):
        yield from _select(f"{column} IN ({', '.join(['%s'] * len(chunk))})", chunk)


def papers_in_order(ids: Iterable[int]) -> list[Paper]:
    """Papers that no longer exist are left out."""
    wanted = [int(each) for each in ids]
    found = {paper.id: paper for paper in papers_with("id", wanted)}
    return [found[each] for each in wanted if each in found]


def shared_papers() -> Iterator[Paper]:
    """In order of id. Each chunk is a query of its own, so no long read holds the database."""
    last = 0
    while chunk := _select("id > %s AND owner_id IS NULL ORDER BY id LIMIT %s", [last, CHUNK]):
        _unmap()
        yield from chunk
        last = chunk[-1].id


def _unmap() -> None:
    """SQLite maps the pages that it reads, so a scan would count the whole file as our memory."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA mmap_size")
            (size,) = cursor.fetchone()
            cursor.execute("PRAGMA mmap_size=0")
            cursor.execute(f"PRAGMA mmap_size={size:d}")


def insert(papers: Sequence[Paper]) -> None:
    """Gives the papers their ids. The caller holds the Clock, so nobody else is inserting."""
    marks = ", ".join(["%s"] * len(_WRITTEN))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {TABLE} ({', '.join(_WRITTEN)}) VALUES ({marks})", _values(papers)
        )
        cursor.execute(f"SELECT id FROM {TABLE} ORDER BY id DESC LIMIT %s", [len(papers)])
        for paper, (key,) in zip(reversed(papers), cursor.fetchall(), strict=True):
            paper.id = key


def update(papers: Sequence[Paper]) -> None:
    assignments = ", ".join(f"{column} = %s" for column in _WRITTEN)
    rows = [[*values, paper.id] for values, paper in zip(_values(papers), papers, strict=True)]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {TABLE} SET {assignments} WHERE id = %s", rows)


def paper_from(values: dict[str, Any]) -> Paper:
    """Takes a value for every column. Skips the checks that take most of `Paper()`'s time."""
    paper = Paper.__new__(Paper)
    paper.__dict__ = values
    paper._state = ModelState()
    paper._state.adding, paper._state.db = False, DEFAULT_DB_ALIAS
    return paper


def _select(condition: str, parameters: Sequence[Any]) -> list[Paper]:
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} WHERE {condition}", parameters)
        rows = cursor.fetchall()
    papers = []
    for row in rows:
        values = dict(zip(COLUMNS, row, strict=True))
        for name in LIST_FIELDS:
            values[name] = orjson.loads(values[name])
        values["arrived"] = values["arrived"].replace(tzinfo=UTC)
        papers.append(paper_from(values))
    return papers


def _values(papers: Sequence[Paper]) -> list[list[Any]]:
    adapt_time = cache(connection.ops.adapt_datetimefield_value)
    rows = []
    for paper in papers:
        values = vars(paper) | {"arrived": adapt_time(paper.arrived)}
        for name in LIST_FIELDS:
            values[name] = orjson.dumps(values[name]).decode()
        rows.append([values[column] for column in _WRITTEN])
    return rows
