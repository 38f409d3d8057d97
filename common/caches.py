"""What a process keeps for all its threads: memory-mapped folders, and results from them."""

import os
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

from cachetools import LRUCache


class Memory:
    """The results that were used last, up to a number or, with `size_of`, a total size."""

    def __init__(self, most: int, size_of: Callable[[Any], int] = lambda result: 1) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(most, lambda kept: size_of(kept[1]))
        self._lock = Lock()

    def remembered[T](self, key: Hashable, work_out: Callable[[], T], version: object = None) -> T:
        """A result of another `version` is replaced, so it takes no room."""
        with self._lock:
            kept = self._results.get(key)
        if kept and kept[0] == version:
            return kept[1]
        result = work_out()
        with self._lock:
            self._results[key] = version, result
        return result


class OpenFolders[T]:
    def __init__(self, most: int) -> None:
        self._kept: LRUCache[tuple[Path, Hashable], tuple[T, _Watch]] = LRUCache(most)
        self._lock = Lock()

    def get(self, folder: Path, open_it: Callable[[], T], version: Hashable = None) -> T:
        """What `open_it` gave for this folder and version, unless a file has been cut since.

        Reading past the end of a mapped file kills the process; opening it afresh finds the damage.
        """
        key = folder, version
        with self._lock:
            # A removed folder's disk space is free only once it is no longer mapped.
            for removed in [each for each in self._kept if not each[0].exists()]:
                del self._kept[removed]
            if kept := self._kept.get(key):
                if not kept[1].sees_a_cut():
                    return kept[0]
                del self._kept[key]
        watch = _Watch(folder)  # first, so that no cut falls between the two
        opened = open_it()
        with self._lock:
            return self._kept.setdefault(key, (opened, watch))[0]


class _Watch:
    """Holds the files open, because asking for their sizes by name takes eight times as long."""

    def __init__(self, folder: Path) -> None:
        self._sizes: dict[int, int] = {}  # by descriptor
        for path in (Path(parent, name) for parent, _, names in os.walk(folder) for name in names):
            with suppress(OSError):  # whoever opens the folder reports it, if the file is needed
                descriptor = os.open(path, os.O_RDONLY)
                weakref.finalize(self, os.close, descriptor)
                self._sizes[descriptor] = os.fstat(descriptor).st_size

    def sees_a_cut(self) -> bool:
        try:
            return any(os.lseek(each, 0, os.SEEK_END) < size for each, size in self._sizes.items())
        except OSError:  # a network file system has lost the file
            return True
