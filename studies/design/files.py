"""A design as one YAML file, and the presets, which are such files."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import yaml
from django import forms

from common.errors import Refusal
from studies.design.document import SECTIONS, Design, Part
from studies.design.parts import FORMS
from studies.steps import KINDS

FORMAT = "whypaper-study-1"
MOST_BYTES, MOST_VALUES = 500_000, 30_000
TOO_LONG = f"A design file can be at most {MOST_BYTES // 1000} kB."
KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}")
PRESETS = {path.stem: path for path in sorted(Path(__file__).parents[1].glob("presets/*.yaml"))}


def preset(name: str) -> Design:
    if name not in PRESETS:
        raise Refusal(f"There is no preset “{name}”. Use {' or '.join(PRESETS)}.")
    return read_design(PRESETS[name].read_bytes())


def write_design(design: Design) -> str:
    document = {"format": FORMAT, **vars(design)}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


class _Loader(yaml.SafeLoader):
    """Refuses a key that is given twice, where YAML would silently keep the last."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._sizes: Counter[Any] = Counter()

    def compose_node(self, parent: Any, index: Any) -> Any:
        """An alias counts as all that it stands for: aliases of aliases grow exponentially."""
        node: Any = super().compose_node(parent, index)
        self._sizes[parent] += 1 + (self._sizes[node] or len(node.value))
        if self._sizes[parent] > MOST_BYTES:
            raise Refusal(f"{TOO_LONG} That counts each alias (*name) as written out.")
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        for key, count in Counter(str(key.value) for key, _ in node.value).items():
            if count > 1:
                raise Refusal(f"The design file has “{key}” twice in one place.")
        return super().construct_mapping(node, deep)


def read_design(content: bytes) -> Design:
    """Checks each part by itself. `checks.design_problems` checks how they fit together."""
    if len(content) > MOST_BYTES:
        raise Refusal(TOO_LONG)
    if sum(map(content.count, b"\r\n,:[{")) - content.count(b"\r\n") > MOST_VALUES:
        raise Refusal(f"A design file can have at most {MOST_VALUES:,} lines and values.")
    try:
        document = yaml.load(content, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise Refusal(f"The design file is not valid YAML: {error}") from error
    if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
        raise Refusal(f"This is not a design file: it lacks the line “format: {FORMAT}”.")
    _refuse_unknown(document, [*SECTIONS, "analysis"], "The design file")
    sections = {
        section: {
            checked_key(key): _read_part(section, f"{section}: {key}", part)
            for key, part in _mapping(document.get(section), section).items()
        }
        for section in SECTIONS
    }
    return Design(**sections, analysis=_read_part("analysis", "analysis", document.get("analysis")))


def checked_key(key: object) -> str:
    if not isinstance(key, str) or not KEY.fullmatch(key):
        raise Refusal(f"“{key}” cannot be a key: use text of up to 40 letters, digits, - and _.")
    return key


def form_of(section: str, kind: str = "") -> type[forms.Form]:
    if section != "steps":
        return FORMS[section]
    if kind not in KINDS:
        raise Refusal(f"There is no kind of step “{kind}”. Use one of: {', '.join(KINDS)}.")
    return KINDS[kind].Settings


def _read_part(section: str, place: str, given: object) -> Part:
    values = _mapping(given, place)
    kind = {"kind": str(values.pop("kind", ""))} if section == "steps" else {}
    form_class = form_of(section, **kind)
    fields = form_class.base_fields
    _refuse_unknown(values, list(fields), place)
    for name, value in values.items():
        items = value if isinstance(value, list) else [value]
        if any(isinstance(item, list | dict) for item in items):
            raise Refusal(f"{place}: {name} must be plain. Put text that has a colon in quotes.")
        if isinstance(fields[name], forms.BooleanField) and not isinstance(value, bool):
            raise Refusal(f"{place}: {name} must be true or false.")
        if isinstance(fields[name], forms.CharField) and any(
            isinstance(item, bool | float) for item in items
        ):  # YAML would turn the arXiv id 2101.01230 into 2101.0123, and “No” into False
            raise Refusal(f"{place}: {name} must be text. Put it in quotes.")
    form = form_class({name: field.initial for name, field in fields.items()} | values)
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refusal(f"{place}: {name}: {errors[0]}")
    return kind | form.cleaned_data


def _mapping(value: object, place: str) -> dict[Any, Any]:
    if not isinstance(value, dict | None):
        raise Refusal(f"{place} must be a list of “name: value” lines.")
    return dict(value or {})


def _refuse_unknown(values: dict[Any, Any], known: list[str], place: str) -> None:
    for name in values:
        if name not in known:
            raise Refusal(f"{place} has the unknown entry “{name}”. Use: {', '.join(known)}.")
