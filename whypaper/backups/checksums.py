"""Finds damage that leaves a file's size as it was, which the site's quick checks cannot see.

A generation's files never change, so the first backup notes their checksums and later ones compare.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import orjson

from papers import generations
from papers.corpus import EMPTY
from papers.keeping import held_generations


def set_changed_files_aside() -> None:
    """Their folders then count as lost, so that they replace no good copy and can be restored."""
    for name in held_generations() - {EMPTY}:
        for folder, subfolders, files in generations.folder_of(name).walk():
            subfolders[:] = set(subfolders) - {generations.DRAFT}
            # Named after the generation, since its successor starts from its files.
            _compare(folder / f".checksums-{name}", [each for each in files if each[0] != "."])


def _compare(record: Path, names: list[str]) -> None:
    noted: dict[str, int] = {}
    with suppress(OSError, ValueError):
        noted = orjson.loads(record.read_bytes())
    found = {name: _checksum(record.with_name(name)) for name in names}
    for name in noted.keys() & found.keys():
        if found[name] != noted[name]:
            record.with_name(name).replace(record.with_name(f".{name}.damaged"))
    if found and not noted:
        with suppress(OSError):  # a site whose disk is full can still be backed up to another
            record.write_bytes(orjson.dumps(found))


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
