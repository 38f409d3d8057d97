"""Lines of CSV as rows of cells, where a broken row costs that row and no other."""

import csv
import re
from collections.abc import Iterator

from common.errors import Refusal
from papers.records import Skipped

SEPARATORS = ",\t;|"
_MOST_LINES_READ_TWICE = 1_000_000
csv.field_size_limit(2**24)  # Scopus puts a paper's whole bibliography in one cell


def split_rows(
    lines: Iterator[str], number: int, separator: str, width: int
) -> Iterator[tuple[str, list[str]] | Skipped]:
    """Each row's position and cells. `number` is that of the first line."""
    given_back: list[str] = []
    taken: list[str] = []
    read_twice = 0

    def supply() -> Iterator[str]:
        while line := given_back.pop() if given_back else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        taken.clear()
        position = f"line {number}"
        try:
            cells = next(
                csv.reader(supply(), delimiter=separator, skipinitialspace=True, strict=True)
            )
            is_sound = not _are_separate_rows(taken, separator, width)
        except StopIteration:
            return
        except csv.Error:
            is_sound = False
        if not is_sound:
            given_back += reversed(taken[1:])
            read_twice += len(taken) - 1
            if read_twice > _MOST_LINES_READ_TWICE:
                raise Refusal(
                    f"Too many lines have a quote that is not closed, such as {position}."
                )
            del taken[1:]
            cells = _badly_quoted_cells(taken[0], separator, width)
        number += len(taken)
        if not is_sound and not cells:
            yield Skipped(position, "A quote on this line is not closed.")
        elif width == 1 and "".join(cells[1:]).strip():  # with one column, nothing needed quotes
            yield position, ["".join(taken)]
        elif "".join(cells[width:]).strip():
            counts = f"It has {len(cells)} cells under {width} headings"
            yield Skipped(position, f"{counts}. Put quotes around text that holds “{separator}”.")
        else:
            yield position, cells


def loose_cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True))


def _are_separate_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether a stray quote further down closed an open one. Prose has a space after its commas."""
    between_cells = rf"{re.escape(separator)}(?! )"
    lines = [line for line in lines if not line.isspace()]
    return len(lines) > 1 and all(
        len(re.findall(between_cells, line)) >= width - 1 > 0 for line in lines
    )


def _badly_quoted_cells(line: str, separator: str, width: int) -> list[str]:
    if line.count('"') % 2 or len(line) > csv.field_size_limit():
        return []
    # Some programs never quote, so that a title may well begin with a quotation.
    plain = line.split(separator)
    is_plain = len(plain) == width and not any(cell.strip().endswith('"') for cell in plain)
    return plain if is_plain else loose_cells(line, separator)
