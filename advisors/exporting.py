"""The whole graph for other tools: GraphML, and CSVs for Neo4j's importer."""

import csv
import io
from collections.abc import Iterator
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from lxml import etree
from scipy.sparse import csr_array

from advisors.finder import usable_articles
from advisors.models import Scholar
from advisors.naming import by_researcher, handle_of
from common.spreadsheets import write_csv
from ranking.people.graph import Graph
from ranking.sparse import in_parts

GRAPHML = "http://graphml.graphdrawing.org/xmlns"
SCHOLARLY = {"affiliation": "string", "citations": "int", "h_index": "int", "i10_index": "int"}
PROPERTIES = {
    "Researcher": {"name": "string", "handle": "string", "papers": "int", **SCHOLARLY},
    "Keyword": {"name": "string", "wikipedia": "string"},
    "Category": {"name": "string"},
}


class Edges(NamedTuple):
    """From researchers, in the rows of `weights`, to the nodes of one label."""

    kind: str
    label: str
    weights: csr_array

    def listed(self) -> Iterator[tuple[str, str, float]]:
        first = 0
        for part in in_parts(self.weights):
            found = part.tocoo()
            weights = found.data.astype(float).round(4).tolist()
            ends = zip((found.row + first).tolist(), found.col.tolist(), weights, strict=True)
            for start, end, weight in ends:
                yield _id("Researcher", start), _id(self.label, end), weight
            first += part.shape[0]


def write_graphml(graph: Graph, file: IO[bytes]) -> None:
    properties = {name: kind for each in PROPERTIES.values() for name, kind in each.items()}
    keys = [("node", *key) for key in {"label": "string", **properties}.items()]
    with etree.xmlfile(file, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=GRAPHML):
            for on, name, kind in [*keys, ("edge", "type", "string"), ("edge", "weight", "double")]:
                attributes = {"id": name, "for": on, "attr.name": name, "attr.type": kind}
                xml.write(etree.Element("key", attributes))
            with xml.element("graph", edgedefault="directed"):
                for label, names in PROPERTIES.items():
                    for node, *values in _nodes(graph, label):
                        data = {"label": label, **dict(zip(names, values, strict=True))}
                        xml.write(_element("node", data, id=str(node)), "\n")
                for edges in _edges(graph):
                    for source, target, weight in edges.listed():
                        data = {"type": edges.kind, "weight": weight}
                        xml.write(_element("edge", data, source=source, target=target), "\n")


def write_neo4j(graph: Graph, file: IO[bytes]) -> None:
    """A zip of one file for each kind of node, and one of relationships."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for label, properties in PROPERTIES.items():
            header = ["id:ID", *(f"{name}:{kind}" for name, kind in properties.items()), ":LABEL"]
            rows = ([*node, label] for node in _nodes(graph, label))
            archive.writestr(f"{label.lower()}.csv", write_csv(header, rows))
        member = archive.open("relationships.csv", "w", force_zip64=True)
        with io.TextIOWrapper(member, "utf-8", newline="") as text:
            writer = csv.writer(text)
            writer.writerow([":START_ID", ":END_ID", "weight:float", ":TYPE"])
            for edges in _edges(graph):
                writer.writerows((*edge, edges.kind) for edge in edges.listed())


FORMATS = {"graphml": ("graph.graphml", write_graphml), "neo4j": ("neo4j.zip", write_neo4j)}


def _nodes(graph: Graph, label: str) -> Iterator[list[object]]:
    if label == "Researcher":
        scholars = by_researcher(graph, Scholar.objects.exclude(openalex_id="").iterator())
        for person in range(graph.researchers):
            own = graph.label(person), handle_of(graph.bylines(person)), len(graph.papers(person))
            known = (getattr(scholars.get(person), name, None) for name in SCHOLARLY)
            yield [_id(label, person), *own, *known]
    elif label == "Keyword":
        urls = dict(usable_articles().values_list("keyword", "url"))
        for at in np.flatnonzero(graph.holders).tolist():
            yield [_id(label, at), graph.terms.labels[at], urls.get(graph.terms.names[at])]
    else:
        for at, name in enumerate(graph.index.spaces["categories"].labels):
            yield [_id(label, at), name]


def _edges(graph: Graph) -> list[Edges]:
    categories = graph.bodies.sign() @ graph.index.spaces["categories"].by_row.copy().sign()
    return [
        Edges("INTERESTED_IN", "Keyword", graph.interests),
        Edges("WRITES_WITH", "Researcher", graph.co_authors),
        Edges("PUBLISHES_IN", "Category", categories),
    ]


def _id(label: str, number: int) -> str:
    return f"{label[0].lower()}{number}"


def _element(tag: str, data: dict[str, object], **attributes: str) -> etree._Element:
    element = etree.Element(tag, attributes)
    for key, value in data.items():
        if value not in (None, ""):
            etree.SubElement(element, "data", key=key).text = str(value)
    return element
