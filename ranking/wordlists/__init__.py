"""The word lists: words apart by white space, and comments after "#"."""

import re
from importlib.resources import files


def _read(name: str) -> frozenset[str]:
    text = files(__name__).joinpath(f"{name}.txt").read_text(encoding="utf-8")
    return frozenset(re.sub("#.*", "", text).split())


def _forms(verb: str) -> set[str]:
    """More forms than the verb has, which does no harm: the wrong ones are not words."""
    stems = {verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)}
    return {verb, f"{verb}ing"} | {stem + ending for stem in stems for ending in ("ed", "ing")}


FUNCTION = _read("function")
FILLER = _read("filler").union(*map(_forms, _read("verbs")))
GENERAL = _read("general")
QUALITIES = _read("qualities")
PREFIXES = _read("prefixes")
SPELLINGS = dict(pair.replace("_", " ").split("=") for pair in _read("spellings"))
