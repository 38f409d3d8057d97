"""Text that is safe to store and to show."""

import re
import unicodedata
from collections.abc import Sequence

# Terminal colours, controls, halves of surrogate pairs, soft hyphens and byte-order marks.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\ud800-\udfff\ufeff\ufffe\uffff]"
)
_LONG_RUN_OF_MARKS = re.compile(r"[^\w\s\x00-\x7f\u034f]{100}(?=[^\w\s\x00-\x7f\u034f])")


def _composed(text: str) -> str:
    """Composing takes quadratic time in a run of accents, so Unicode's joiner breaks long ones."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _LONG_RUN_OF_MARKS.sub("\\g<0>\u034f", text))


def one_line(text: str) -> str:
    """`text` with single spaces, composed accents and no control characters."""
    if text.isprintable() and "  " not in text:
        return _composed(text.strip())
    return _composed(" ".join(_UNPRINTABLE.sub("", text).split()))


def as_subject(text: str) -> str:
    """For an e-mail's header, in which what follows "=?" would be decoded, line breaks and all."""
    return one_line(text).replace("=?", "= ?")


def paragraphs(text: str) -> str:
    """`text` with its line breaks and indents, as in a reader's note, but no control characters."""
    lines = _UNPRINTABLE.sub("", text).splitlines()
    return _composed("\n".join(line.rstrip() for line in lines).strip())


def name_list(names: Sequence[str], most: int = 5) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
