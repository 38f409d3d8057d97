"""How well the advisors' similarity orders papers by a researcher's own rating of their expertise.

The method was fixed before any figure was seen. One index and one graph are built, with the
product's defaults, from the researchers' own papers and the rated ones. Each rated paper is a text,
as a keyword's Wikipedia entry is, and `Graph.similarity` scores it. With meaning, the text has the
paper's own embedding. The data are those of Stelmakh et al., arXiv:2303.16750.

RATINGS_FOLDER is reviewer-expertise. --semantic takes a model, such as Xenova/all-MiniLM-L6-v2.
"""

import csv
import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.tools.measuring import print_table
from benchmarks.tools.site import scratch_folder
from ranking.building import build_index
from ranking.documents import Document
from ranking.embeddings import Embeddings
from ranking.encoder import Encoder
from ranking.index import Index
from ranking.people.building import Entry, build_graph
from ranking.people.expertise import text_of
from ranking.people.graph import Graph

Ratings = dict[str, dict[int, float]]  # by researcher, then by document's key
Score = Callable[[str, int], float]

RESAMPLES = 2_000


def read(folder: Path) -> tuple[list[Document], Ratings]:
    papers = json.loads((folder / "submissions.json").read_bytes())
    authors: dict[str, list[str]] = {}
    for archive in sorted(folder.glob("archives/*.jsonl")):
        for paper in map(json.loads, archive.read_bytes().splitlines()):
            papers.setdefault(paper["id"], paper)
            authors.setdefault(paper["id"], []).append(archive.stem.lstrip("~"))
    keys = {name: key for key, name in enumerate(papers)}
    documents = [
        Document(key, text["title"], text["abstract"] or "", authors.get(name, []), work=key)
        for name, key in keys.items()
        for text in [papers[name]["content"]]
    ]
    with (folder / "evaluations.tsv").open(encoding="utf-8") as file:
        ratings = {
            row["ParticipantID"]: {
                keys[row[f"Paper{n}"]]: float(row[f"Expertise{n}"])
                for n in range(1, 11)
                if row[f"Paper{n}"] in keys
            }
            for row in csv.DictReader(file, delimiter="\t")
        }
    return documents, ratings


def losses(score: Score, ratings: Ratings) -> np.ndarray:
    """For each researcher, the weight lost and all the weight. A tie loses half."""
    rows = []
    for researcher, rated in ratings.items():
        truth, scores = np.array([*rated.values()]), np.array([score(researcher, k) for k in rated])
        weights = (truth[:, None] - truth).clip(0)
        rows.append([(weights * (1 - np.sign(scores[:, None] - scores)) / 2).sum(), weights.sum()])
    return np.array(rows)


def plain_tf_idf(documents: list[Document]) -> Score:
    texts = (f"{each.title} {each.abstract}" for each in documents)
    matrix = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts)

    def score(researcher: str, key: int) -> float:
        own = [each.key for each in documents if researcher in each.authors]
        return (matrix[own] @ matrix[key].T).mean()

    return score


def product(index: Index, documents: list[Document], model: str = "") -> Score:
    folder = scratch_folder() / "graph"
    embeddings = Embeddings(folder.with_suffix(".embeddings"))
    if model:
        embeddings.write(index.keys, Encoder(model).embed(documents))
    build_graph(folder, index, Entry(papers=1, years=2), embeddings=embeddings if model else None)
    graph = Graph(folder, index)

    def score(researcher: str, key: int) -> float:
        text = text_of(index, documents[key].title, documents[key].abstract)
        text = graph.with_meaning(text, index.rows([key]), embeddings)
        return graph.similarity(text)[graph.bearers(researcher)[0]]

    return score


def main(ratings_folder: Path, semantic: str = "") -> None:
    documents, ratings = read(ratings_folder)
    build_index(folder := scratch_folder(), documents)
    methods = {
        "Mean TF-IDF cosine": plain_tf_idf(documents),
        "Whypaper": product(Index(folder), documents),
    }
    if semantic:
        methods["With meaning"] = product(Index(folder), documents, semantic)
    results = {name: losses(score, ratings) for name, score in methods.items()}
    draws = np.random.default_rng(0).integers(len(ratings), size=(RESAMPLES, len(ratings)))
    rows = []
    for name, lost in results.items():
        low, high = np.percentile(np.divide(*lost[draws].sum(1).T), [2.5, 97.5])
        rows.append([name, f"{np.divide(*lost.sum(0)):.3f}", f"{low:.3f}–{high:.3f}"])
    print_table(["Method", "Loss", f"95% interval over {len(ratings)} researchers"], rows)
