"""The whole graph for other tools: GraphML, and CSVs for Neo4j's importer.

Both come in pieces, so a download starts at once and takes little memory, whatever its size.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from more_itertools import chunked
from scipy.sparse import csr_array

from advisors.finder import usable_articles
from advisors.models import Scholar
from advisors.naming import by_researcher, handle_of
from common.spreadsheets import write_csv
from papers.text import one_line
from ranking.people.graph import Graph
from ranking.sparse import in_parts

GRAPHML = "http://graphml.graphdrawing.org/xmlns"
SCHOLARLY = {"affiliation": "string", "citations": "int", "h_index": "int", "i10_index": "int"}
PROPERTIES = {
    "Researcher": {"name": "string", "handle": "string", "papers": "int", **SCHOLARLY},
    "Keyword": {"name": "string", "wikipedia": "string"},
    "Category": {"name": "string"},
}
NODES_A_PIECE = 500

Edge = tuple[str, str, str]  # the ids of its ends, and its weight


def graphml(graph: Graph) -> Iterator[bytes]:
    return map(str.encode, _graphml_text(graph))


def neo4j_zip(graph: Graph) -> Iterator[bytes]:
    """One file for each kind of node, and one of relationships."""
    tables = {f"{label.lower()}.csv": _node_table(graph, label) for label in PROPERTIES}
    outlet = _Outlet()
    with ZipFile(outlet, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in (tables | {"relationships.csv": _edge_table(graph)}).items():
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece.encode())
                    yield outlet.take()
    yield outlet.take()


FORMATS = {"graphml": ("graph.graphml", graphml), "neo4j": ("neo4j.zip", neo4j_zip)}


class _Outlet:
    """A file that cannot seek, so `ZipFile` never goes back to what has been taken from it."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:
        self.pieces.append(piece)
        return len(piece)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)

    def flush(self) -> None: ...

    def close(self) -> None: ...


def _graphml_text(graph: Graph) -> Iterator[str]:
    """Written as text, since making millions of elements takes five times as long."""
    properties = {name: kind for each in PROPERTIES.values() for name, kind in each.items()}
    keys = [("node", *key) for key in {"label": "string", **properties}.items()]
    yield f'<?xml version="1.0" encoding="utf-8"?>\n<graphml xmlns="{GRAPHML}">\n'
    for on, name, kind in [*keys, ("edge", "type", "string"), ("edge", "weight", "double")]:
        yield f'<key id="{name}" for="{on}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="directed">\n'
    for label in PROPERTIES:
        for nodes in chunked(_nodes(graph, label), NODES_A_PIECE):
            yield "".join(_graphml_node(label, *node) for node in nodes)
    for kind, edges in _edges(graph):
        yield "".join(
            f'<edge source="{source}" target="{target}"><data key="type">{kind}</data>'
            f'<data key="weight">{weight}</data></edge>\n'
            for source, target, weight in edges
        )
    yield "</graph>\n</graphml>\n"


def _graphml_node(label: str, node: str, *values: object) -> str:
    data = "".join(
        f'<data key="{key}">{escape(one_line(str(value)))}</data>'
        for key, value in zip(PROPERTIES[label], values, strict=True)
        if value not in (None, "")
    )
    return f'<node id="{node}"><data key="label">{label}</data>{data}</node>\n'


def _node_table(graph: Graph, label: str) -> Iterator[str]:
    header = ["id:ID", *(f"{name}:{kind}" for name, kind in PROPERTIES[label].items()), ":LABEL"]
    rows = ([*node, label] for node in _nodes(graph, label))
    for first, *others in chunked(chain([header], rows), NODES_A_PIECE):
        yield write_csv(first, others)


def _edge_table(graph: Graph) -> Iterator[str]:
    yield ":START_ID,:END_ID,weight:float,:TYPE\r\n"
    for kind, edges in _edges(graph):
        yield "".join(f"{source},{target},{weight},{kind}\r\n" for source, target, weight in edges)


def _nodes(graph: Graph, label: str) -> Iterator[list[Any]]:
    """Each node's id, then its properties."""
    if label == "Researcher":
        scholars = by_researcher(graph, Scholar.objects.exclude(openalex_id="").iterator())
        for person in range(graph.researchers):
            own = graph.label(person), handle_of(graph.bylines(person)), len(graph.papers(person))
            known = (getattr(scholars.get(person), name, None) for name in SCHOLARLY)
            yield [f"r{person}", *own, *known]
    elif label == "Keyword":
        urls = dict(usable_articles().values_list("keyword", "url"))
        for at in np.flatnonzero(graph.holders).tolist():
            yield [f"k{at}", graph.terms.labels[at], urls.get(graph.terms.names[at])]
    else:
        for at, name in enumerate(graph.index.spaces["categories"].labels):
            yield [f"c{at}", name]


def _edges(graph: Graph) -> Iterator[tuple[str, Iterator[Edge]]]:
    """Each piece holds some researchers' edges of one kind."""
    categories = graph.index.spaces["categories"].by_row.copy().sign()
    fields = (part.sign() @ categories for part in in_parts(graph.bodies, NODES_A_PIECE))
    for kind, letter, parts in (
        ("INTERESTED_IN", "k", in_parts(graph.interests, NODES_A_PIECE)),
        ("WRITES_WITH", "r", in_parts(graph.co_authors, NODES_A_PIECE)),
        ("PUBLISHES_IN", "c", fields),
    ):
        for number, part in enumerate(parts):
            yield kind, _listed(part, number * NODES_A_PIECE, letter)


def _listed(part: csr_array, first: int, letter: str) -> Iterator[Edge]:
    """Turning numbers into text is most of the work, so each is turned once."""
    found = part.tocoo()

    def texts(start: str, numbers: np.ndarray) -> list[str]:
        distinct, places = np.unique(numbers, return_inverse=True)
        return np.array([f"{start}{each}" for each in distinct.tolist()], object)[places].tolist()

    weights = texts("", found.data.astype(float).round(4))
    return zip(texts("r", found.row + first), texts(letter, found.col), weights, strict=True)
