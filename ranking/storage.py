"""An index's folder: arrays that are memory-mapped, and a manifest that vouches for them."""

import json
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, overload

import numpy as np

FORMAT = 1  # raise it when the files, or the way in which text becomes names, change
_MANIFEST = "manifest.json"
_CHECKED_BYTES = 4096


class DamagedIndex(Exception):
    """The folder is not a whole index that this version can read. Build it again."""


class FolderWriter:
    def __init__(self, folder: Path) -> None:
        if (folder / _MANIFEST).exists():
            raise FileExistsError(f"{folder} already holds an index, which others may be reading.")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._files: dict[str, list[int]] = {}

    def write(self, arrays: Mapping[str, np.ndarray], prefix: str = "") -> None:
        for name, array in arrays.items():
            path = self._folder / f"{prefix}{name}.npy"
            with path.open("wb") as file:
                np.save(file, array)
                file.flush()
                os.fsync(file.fileno())
            self._files[path.stem] = _fingerprint(path)

    def finish(self, **facts: Any) -> None:
        """Write the manifest. It comes last, so a folder that has one is whole."""
        manifest = {"format": FORMAT, "facts": facts, "files": self._files}
        (self._folder / _MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")


def open_folder(folder: Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The facts and the arrays that a `FolderWriter` was given."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ValueError("another version of Whypaper wrote it")
        arrays = {}
        for name, fingerprint in manifest["files"].items():
            path = folder / f"{name}.npy"
            if _fingerprint(path) != fingerprint:
                raise ValueError(f"{path.name} is not as it was written")
            arrays[name] = np.asarray(np.load(path, mmap_mode="r"))
        return manifest["facts"], arrays
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise DamagedIndex(f"The index in {folder} cannot be read: {error}") from error


def _fingerprint(path: Path) -> list[int]:
    """A file's size and a checksum of both its ends: reading all of it would slow every start."""
    with path.open("rb") as file:
        head = file.read(_CHECKED_BYTES)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _CHECKED_BYTES))
        return [size, zlib.crc32(head + file.read())]


class Strings(Sequence[str]):
    """Strings end to end in one array of bytes, decoded when asked for."""

    def __init__(self, text: np.ndarray, offsets: np.ndarray) -> None:
        self.text, self.offsets = text, offsets
        self._text, self._offsets = text.data, offsets.data

    def followed_by(self, strings: Iterable[str]) -> Strings:
        encoded = [string.encode(errors="replace") for string in strings]
        ends = self.offsets[-1] + np.cumsum([len(string) for string in encoded], dtype=np.int64)
        text = np.frombuffer(b"".join(encoded), np.uint8)
        return Strings(np.append(self.text, text), np.append(self.offsets, ends))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> list[str]: ...
    def __getitem__(self, at: int | slice) -> str | list[str]:
        chosen = self._places[at]
        if isinstance(chosen, range):
            return [self[place] for place in chosen]
        return str(self._text[self._offsets[chosen] : self._offsets[chosen + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, self._places)

    @cached_property
    def _places(self) -> range:
        return range(len(self))
