"""arXiv's fields: the codes that people write, their plain names and their OAI-PMH sets."""

import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from common.errors import Refusal

_TAXONOMY = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

GROUPS: dict[str, str] = _TAXONOMY["groups"]


class Field(NamedTuple):
    code: str
    name: str
    group: str

    @property
    def oai_set(self) -> str:
        if self.code == self.group:
            return self.group
        return f"{self.group}:{self.code.replace('.', ':')}"


def _fields() -> Iterator[Field]:
    for group, name in GROUPS.items():
        yield Field(group, f"All of {name}", group)
        if group == "physics":
            for code, archive in _TAXONOMY["archives"].items():
                yield Field(code, f"All of {archive}", group)
        for code, category in sorted(_TAXONOMY["categories"][group].items(), key=lambda c: c[1]):
            yield Field(code, category, group)


FIELDS = {field.code: field for field in _fields()}

_SPELLINGS = {
    **{field.oai_set.lower(): field for field in FIELDS.values()},
    **{alias.lower(): FIELDS[code] for alias, code in _TAXONOMY["aliases"].items()},
    **{code.lower(): field for code, field in FIELDS.items()},
}


def find_field(text: str) -> Field:
    """By its code in any letter case, an alias of that, or its set."""
    spelling = text.strip().lower()
    if spelling in _SPELLINGS:
        return _SPELLINGS[spelling]
    known = {**_SPELLINGS, **{field.name.lower(): field for field in reversed(FIELDS.values())}}
    close = dict.fromkeys(known[match] for match in get_close_matches(spelling, known, cutoff=0.7))
    offer = " or ".join(f"{field.code} ({field.name})" for field in close)
    hint = f"Did you mean {offer}?" if offer else "Write it like cs.LG, hep-th or math."
    raise Refusal(f"arXiv has no category “{text}”. {hint}")
