"""From a person's number, which holds in one graph only, to names that last, and back."""

import re
from collections.abc import Iterable
from typing import Any

from django.http import Http404

from advisors.models import Named
from ranking.people.graph import Bylines, Graph

# Enough that a few may be deleted or prove to be a namesake's.
NAMING_WORKS = 9
_HANDLE = re.compile(r"(.{1,500})\.([0-9a-f]{16})")


def handle_of(bylines: dict[str, list[int]]) -> str:
    """Names a person in an address: a name, and the first work that they wrote under it."""
    name = usual_name(bylines)
    return f"{name.replace(' ', '-')}.{bylines[name][-1].to_bytes(8, signed=True).hex()}"


def usual_name(bylines: dict[str, list[int]]) -> str:
    return max(bylines, key=lambda name: len(bylines[name]))


def bylines_in(handle: str) -> Bylines:
    if not (match := _HANDLE.fullmatch(handle)):
        return {}
    return {match[1].replace("-", " "): [int.from_bytes(bytes.fromhex(match[2]), signed=True)]}


def researcher_named(graph: Graph, handle: str) -> int:
    if (person := researcher_with(graph, bylines_in(handle))) is None:
        raise Http404("No such researcher is in the graph.")
    return person


def researcher_with(graph: Graph, bylines: Bylines) -> int | None:
    person = graph.person(bylines)
    return person if person is not None and person < graph.researchers else None


def naming(graph: Graph, person: int) -> dict[str, Any]:
    """The fields of a `Named` row for this person."""
    bylines = graph.bylines(person)
    name = usual_name(bylines)
    works = bylines[name][:: len(bylines[name]) // NAMING_WORKS + 1]
    return {"label": graph.label(person), "name": name, "bylines": {name: works}}


def by_researcher[N: Named](graph: Graph, rows: Iterable[N]) -> dict[int, N]:
    """Of several rows for one person, the last."""
    found = ((researcher_with(graph, row.bylines), row) for row in rows)
    return {person: row for person, row in found if person is not None}
