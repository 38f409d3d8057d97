"""Files of any size into the shared corpus."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from more_itertools import chunked

from common.errors import Refusal
from papers.formats import read_records
from papers.records import Skipped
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
    for batch in chunked(read_records(file, name), BATCH_SIZE):
        outcomes = upsert(batch)
        for item, (_, status, reason) in zip(batch, outcomes, strict=True):
            if status == "skipped":
                report(Skipped(item.position, reason))
        yield Counter(outcome.status for outcome in outcomes)
