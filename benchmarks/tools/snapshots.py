"""arXiv's snapshot files as they are, LaTeX and all."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path


def snapshot_lines(files: Iterable[Path]) -> Iterator[bytes]:
    for path in files:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            yield from file
