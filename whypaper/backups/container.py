"""A backup is a zip file: a label, a member for each table and each file, and a manifest."""

import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson

from common.errors import Refusal

FORMAT = b"1"
# The first member, so that even a backup that was cut short says what it is.
LABEL = "whypaper-backup"
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
_FIRST_NAME_AT = 30  # in any zip file
# zipfile raises each of these for some wrong byte.
DAMAGE = (BadZipFile, EOFError, KeyError, OSError, RuntimeError, ValueError, zlib.error)


@dataclass(frozen=True)
class Manifest:
    made: str
    migrations: list[list[str]]  # the tables have the shape that these gave them
    rows: dict[str, int]  # by table
    last_ids: dict[str, int]  # by table
    files: list[str]  # within the data folder

    def files_of(self, index_folders: Collection[str]) -> list[str]:
        starts = tuple(f"index/{name}/" for name in index_folders)
        return [name for name in self.files if name.startswith(starts)]

    def has(self, index_folder: str) -> bool:
        return any(lies_directly_in(name, [index_folder]) for name in self.files)


def lies_directly_in(name: str, index_folders: Collection[str]) -> bool:
    """Deeper files may be a study's own, which are lost or kept apart from their generation."""
    return name.rpartition("/")[0].removeprefix("index/") in index_folders


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def file_member(name: str) -> str:
    return f"files/{name}"


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_FIRST_NAME_AT + len(LABEL))[_FIRST_NAME_AT:] == LABEL.encode()


@contextmanager
def writing(path: Path) -> Iterator[ZipFile]:
    """The file gets its name only when it is whole and on the disk. Only its owner can read it."""
    if path.exists() and not (path.is_file() and (is_backup(path) or not path.stat().st_size)):
        raise Refusal(f"{path} exists and is not a Whypaper backup, so it was left as it is.")
    draft = path.with_name(f"{path.name}.unfinished")
    draft.unlink(missing_ok=True)  # from a backup that was killed
    draft.touch(0o600, exist_ok=False)
    try:
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zip_:
                zip_.writestr(LABEL, FORMAT)
                yield zip_
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def reading(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Checks every byte before it yields."""
    try:
        if not is_backup(path):
            raise Refusal(f"{path} is not a Whypaper backup. `whypaper backup FILE` makes one.")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
    with ExitStack() as stack:
        try:
            archive = stack.enter_context(ZipFile(path))
            manifest = _checked(archive)
        except DAMAGE as error:
            raise Refusal(f"{path} is a backup, but it is damaged or cut short.") from error
        yield archive, manifest


def _checked(archive: ZipFile) -> Manifest:
    if archive.read(LABEL) != FORMAT:
        raise Refusal("This backup is in a newer format. Upgrade Whypaper, and then restore it.")
    manifest = Manifest(**orjson.loads(archive.read(MANIFEST)))
    listed = {*map(table_member, manifest.rows), *map(file_member, manifest.files)}
    if set(archive.namelist()) != {LABEL, MANIFEST, SECRET_KEY, *listed} or archive.testzip():
        raise BadZipFile
    return manifest
