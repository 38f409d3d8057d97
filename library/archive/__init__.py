"""Private records, saved papers, feeds and import reports, as a part of an account's download.

They are one part because they share one list of papers. A paper travels as its whole record and
is named by its `id` in that list, which means nothing to the installation that loads it.
"""

from library.archive.loading import load
from library.archive.shapes import LibraryShape
from library.archive.writing import export

__all__ = ["export", "load"]

PART = "library"
SHAPE = LibraryShape()
