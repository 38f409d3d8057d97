"""The folders of index generations: how one is published, checked and removed.

A generation is named by the microsecond at which it was finished, and the newest is the current
one. Renaming a finished draft is therefore the whole switch.
"""

import os
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path

import orjson
from django.conf import settings

from common.locks import exclusively

# Raise this when the files change shape: generations of another format are rebuilt.
FORMAT = 1
KEEP_SECONDS = 3600
# Within that hour, old generations may take this much disk; but the last two stay at any size.
KEEP_BYTES = 2 * 2**30
KEEP_AT_LEAST = 2
_MANIFEST = "manifest.json"
DRAFT = "draft"


class Damaged(Exception):
    """A generation cannot be used as it is on disk."""


@dataclass(frozen=True)
class Manifest:
    stamp: int  # every change up to this Clock stamp is in the generation
    vocabulary_size: int
    kept: dict[str, list[str]]  # the features that its vocabulary was asked to keep, by source


def folder_of(name: str) -> Path:
    return settings.INDEX_DIR / name


def names() -> list[str]:
    """Newest first."""
    try:
        entries = os.listdir(settings.INDEX_DIR)  # noqa: PTH208 - runs in every request
    except FileNotFoundError:
        return []
    return sorted(filter(str.isdecimal, entries), key=int, reverse=True)


def finished_at(name: str) -> datetime:
    return datetime.fromtimestamp(int(name) / 1e6, UTC)


def file_sizes(folder: Path) -> dict[str, int]:
    """Hidden files, which are the search library's locks and lists, are no part of the index."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


def checked_manifest(folder: Path) -> Manifest:
    try:
        stored = orjson.loads((folder / _MANIFEST).read_bytes())
        if stored.pop("format") != FORMAT:
            raise Damaged("it was built by another version of Whypaper")
        for name, size in stored.pop("files").items():
            if (folder / name).stat().st_size != size:
                raise Damaged(f"{name} has changed in size")
        return Manifest(**stored)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise Damaged(error) from error


def writer_lock() -> AbstractContextManager[bool]:
    return exclusively("index")


@contextmanager
def draft(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder for the holder of its writer's lock. What is not published is removed."""
    folder = (parent or settings.INDEX_DIR) / DRAFT
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(exist_ok=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def publish(folder: Path, manifest: Manifest) -> str:
    contents = {"format": FORMAT, "files": file_sizes(folder), **vars(manifest)}
    (folder / _MANIFEST).write_bytes(orjson.dumps(contents))
    # Otherwise a power cut could leave a published folder with files of the right size and no data.
    for name in file_sizes(folder):
        with (folder / name).open("rb+") as file:
            os.fsync(file.fileno())
    name = str(max([time.time_ns() // 1000, *(int(each) + 1 for each in names())]))
    folder.rename(folder_of(name))
    return name


def note_use(folder: Path) -> None:
    """A folder's modification time is when a reader last used it."""
    with suppress(OSError):
        os.utime(folder)


def remove(name: str) -> None:
    """Renames first, so that no reader finds half a generation."""
    shutil.rmtree(folder_of(name).rename(folder_of(f"removed-{name}")), ignore_errors=True)


def prune(held: Collection[str]) -> None:
    """Removes generations an hour after their last use, or sooner if they take too much room."""
    for leftover in (folder_of(DRAFT), *settings.INDEX_DIR.glob("removed-*")):
        shutil.rmtree(leftover, ignore_errors=True)
    last_use = {
        name: max(folder_of(name).stat().st_mtime, finished_at(successor).timestamp())
        for successor, name in pairwise(names())
        if name not in held
    }
    sizes: dict[int, int] = {}  # by inode, since generations share files
    for place, name in enumerate(sorted(last_use, key=last_use.__getitem__, reverse=True)):
        sizes |= {each.st_ino: each.st_size for each in map(Path.stat, folder_of(name).rglob("*"))}
        crowded = place >= KEEP_AT_LEAST and sum(sizes.values()) > KEEP_BYTES
        if crowded or last_use[name] < time.time() - KEEP_SECONDS:
            remove(name)
