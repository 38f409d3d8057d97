"""The word lists: words apart by white space, and comments after "#"."""

import re
from importlib.resources import files


def _read(name: str) -> frozenset[str]:
    text = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return frozenset(re.sub("#.*", "", text).split())


FUNCTION = _read("function")
FILLER = _read("filler")
GENERAL = _read("general")
PREFIXES = _read("prefixes")
SPELLINGS = dict(pair.replace("_", " ").split("=") for pair in _read("spellings"))
