"""CSV whose text stays text: a spreadsheet would run a cell that starts like a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Apostrophes that are already there get one more, so that `unguarded` gives back any text exactly.
_LIKE_A_FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Numbers are written as numbers, None as an empty cell, and all else as quoted text."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
    return output.getvalue()


def _guarded(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _LIKE_A_FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    """The text of a cell as it was before `write_csv` protected it."""
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell
