"""Hashes that stay the same however a source spells a title or a name."""

import re
from collections.abc import Sequence
from hashlib import blake2b

from anyascii import anyascii

# A title made only of these words names a part of a book or journal, not a piece of work.
_GENERIC = """
    a abstract abstracts acknowledgements acknowledgments addendum afterword an and announcement
    appendix author authors back background bibliography board book books chair chairs chapter
    chief comment commentary comments concluding conclusion conclusions contents correction
    corrigendum cover discussion editor editorial editors einleitung epilogue errata erratum
    foreword from front general guest in index introduccion introduction introduzione issue
    keynote letter letters matter message news note notes obituary of overview part preface
    program prologue references rejoinder remarks reply report response review reviews s section
    special summary table the this to untitled volume vorwort welcome workshop
"""
_GENERIC_WORDS = frozenset(_GENERIC.split())
_NAME_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_WORD = re.compile(r"[a-z0-9+#]+")  # "PointNet++" is not "PointNet"


def fingerprint(*parts: object) -> int:
    digest = blake2b("\n".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def plain_words(text: str) -> list[str]:
    return _WORD.findall((text if text.isascii() else anyascii(text)).lower())


def title_fingerprint(words: Sequence[str]) -> int:
    """Spaces do not count, so "pre-training" is "pretraining"."""
    return fingerprint("".join(words))


def is_generic(title_words: Sequence[str]) -> bool:
    return _GENERIC_WORDS.issuperset(title_words)


def short_name(name: str) -> tuple[str, str]:
    """The first initial and the family name: all that every source gives."""
    words = plain_words(name)
    if len(words) > 2 and words[-1] in _NAME_SUFFIXES:
        words.pop()
    return (words[0][0] if len(words) > 1 else "", words[-1] if words else "")
