"""Reading and writing each file format, beside a bare JSON parse of the same papers.

python -m benchmarks.formats ARXIV_PART.jsonl.gz
"""

import argparse
import csv
import gzip
import io
import json
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl

from papers.formats import read_records
from papers.formats.entries import OUR_SOURCE
from papers.formats.writing import FORMATS


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def read(data: bytes) -> list[Any]:
    return list(read_records(io.BytesIO(data)))


def as_workbook(table: bytes) -> bytes:
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in csv.reader(io.StringIO(table.decode("utf-8-sig"))):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def measure(lines: list[bytes]) -> None:
    _, baseline = timed(lambda: [json.loads(line) for line in lines])
    files = {"arXiv snapshot": (b"".join(lines), "")}
    records = read(b"".join(lines))
    for label, _, _, write in FORMATS.values():
        text, seconds = timed(write, records)
        # Without our name in it, a file gets the full cleaning that another program's would.
        files[label] = text.replace(OUR_SOURCE, "Other").encode(), f"{seconds:.2f}"
    files["xlsx"] = as_workbook(files["CSV"][0]), ""
    for label, (data, writing) in files.items():
        found, seconds = timed(read, data)
        ratio = seconds / baseline
        print(f"| {label} | {len(found):,} | {seconds:.2f} | {ratio:.0f}× | {writing} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 20_000])
    options = parser.parse_args()
    print("| Format | Records | Read (CPU s) | Against json.loads | Write (CPU s) |")
    print("|---|---|---|---|---|")
    for size in options.sizes:
        with gzip.open(options.part) as file:
            measure(list(islice(file, size)))


if __name__ == "__main__":
    main()
