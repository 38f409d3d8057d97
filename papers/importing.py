"""Files of any size into the shared corpus."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

from common.errors import Refusal
from papers.formats import read_records
from papers.records import Record, Skipped
from papers.upsert import BATCH_SIZE, Status, upsert


def check_readable(paths: list[Path]) -> None:
    """Refuses before any work starts, naming every path that is not a readable file."""
    faults = []
    for path in paths:
        try:
            if not path.is_fifo():  # opening a pipe twice would end it
                path.open("rb").close()
        except OSError as error:
            faults.append(f"{path}: {error.strerror}.")
    if faults:
        raise Refusal("\n".join(["Nothing was imported.", *faults]))


def import_file(
    file: IO[bytes], name: str, report: Callable[[Skipped], object]
) -> Iterator[Counter[Status]]:
    """Stores the file a batch at a time, and yields how many records of each had each outcome."""
    items = read_records(file, name)
    while batch := list(islice(items, BATCH_SIZE)):
        outcomes = iter(upsert(item for item in batch if isinstance(item, Record)))
        counts: Counter[Status] = Counter()
        for item in batch:
            if isinstance(item, Record):
                _, status, reason = next(outcomes)
            else:
                status, reason = "skipped", item.reason
            counts[status] += 1
            if status == "skipped":
                report(Skipped(item.position, reason))
        yield counts
