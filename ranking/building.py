"""Writing an index: afresh, or from another with some papers added, changed or removed."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4

import numpy as np
from scipy.sparse import csr_array

from ranking.documents import Document
from ranking.features import NO_FEATURES, Features
from ranking.index import Index
from ranking.matching import Matcher
from ranking.spaces import matrix_arrays
from ranking.storage import FolderWriter
from ranking.tokenised import PAPER_ARRAYS, Tokenised, stack
from ranking.vocabulary import Term, choose_terms
from ranking.weighting import LISTED, Tally, inverse_frequency, term_idf, tf_idf

SURVEYED_PAPERS = 200_000  # of a larger corpus, a sample of this size chooses the vocabulary


def build_index(
    folder: Path | str,
    documents: Iterable[Document],
    *,
    vocabulary_size: int = 15_000,
    keep: Mapping[str, Mapping[str, str]] = {},
) -> None:
    """Index `documents`, which come in key order, under a vocabulary chosen on them.

    `keep` is {source: {name: label}}: features that stay whatever their counts.
    """
    writer = FolderWriter(Path(folder))
    tallies = {source: Tally(source) for source in LISTED}
    with TemporaryFile(dir=folder) as scratch:
        corpus = Tokenised(documents, tallies, scratch)
        _write_papers(writer, corpus.papers)
        for source in LISTED:
            _write_new_listed(writer, tallies.pop(source), keep.get(source, {}))
        chosen = choose_terms(
            list(corpus.batches(SURVEYED_PAPERS)), corpus.lexicon, vocabulary_size
        )
        _write_new_terms(writer, corpus, _with_kept(chosen, keep.get("terms", {}), vocabulary_size))
    writer.finish(vocabulary_id=uuid4().hex, vocabulary_papers=corpus.size)


def extend_index(
    folder: Path | str,
    base: Index,
    documents: Iterable[Document],
    *,
    removed: Collection[int] = (),
) -> None:
    """Write `base` with new and changed `documents`, and without the papers `removed`.

    Every feature keeps its column and IDF, so no other paper's values change. Authors and
    categories that are new get further columns.
    """
    writer = FolderWriter(Path(folder))
    tallies = {source: Tally(source, base.spaces[source]) for source in LISTED}
    with TemporaryFile(dir=folder) as scratch:
        corpus = Tokenised(documents, tallies, scratch)
        counts = {source: [tally.counts()] for source, tally in tallies.items()}
        counts["terms"] = corpus.count(base.matcher)

    papers = {name: np.append(getattr(base, name), corpus.papers[name]) for name in PAPER_ARRAYS}
    keys, from_the_end = np.unique(papers["keys"][::-1], return_index=True)
    rows = (len(papers["keys"]) - 1 - from_the_end)[~np.isin(keys, list(removed))]
    _write_papers(writer, {name: values[rows] for name, values in papers.items()})

    for source, space in base.spaces.items():
        added = tallies[source].added if source in tallies else {}
        new = stack(counts[source], len(space.idf) + len(added))
        frequency = np.bincount(new.indices, minlength=new.shape[1])[len(space.idf) :]
        idf = np.append(space.idf, inverse_frequency(frequency, len(base) + corpus.size))
        old = space.by_row
        widened = csr_array((old.data, old.indices, old.indptr), (len(base), len(idf)))
        matrix = stack([widened, tf_idf(source, new, idf)], len(idf))[rows]
        _write_space(writer, source, space, added, idf, matrix)
    writer.finish(vocabulary_id=base.vocabulary_id, vocabulary_papers=base.vocabulary_papers)


def _with_kept(chosen: Mapping[str, Term], kept: Mapping[str, str], size: int) -> dict[str, Term]:
    """The kept terms and the best of the others, in order of name."""
    others = [name for name in chosen if name not in kept][: max(0, size - len(kept))]
    return {name: chosen.get(name) or Term(kept[name]) for name in sorted([*kept, *others])}


def _write_papers(writer: FolderWriter, papers: Mapping[str, np.ndarray]) -> None:
    if np.any(np.diff(papers["keys"]) <= 0):
        raise ValueError("Documents must come in order of key, each key once.")
    order = np.argsort(papers["works"], kind="stable")
    writer.write({**papers, "rows_by_work": order, "sorted_works": papers["works"][order]})


def _write_new_listed(writer: FolderWriter, tally: Tally, kept: Mapping[str, str]) -> None:
    for name, label in kept.items():
        tally.admit(name, label)
    counts = tally.counts()
    idf = _idf([counts], len(tally.added))
    matrix = tf_idf(tally.source, counts, idf)
    _write_space(writer, tally.source, NO_FEATURES, tally.added, idf, matrix)


def _write_new_terms(writer: FolderWriter, corpus: Tokenised, terms: Mapping[str, Term]) -> None:
    parts = corpus.count(Matcher.of_names(list(terms)))
    idf = term_idf({name: term.weight for name, term in terms.items()}, _idf(parts, len(terms)))
    matrix = stack([tf_idf("terms", part, idf) for part in parts], len(terms))
    del parts  # frees their memory before the matrix is transposed
    labels = {name: term.label for name, term in terms.items()}
    _write_space(writer, "terms", NO_FEATURES, labels, idf, matrix)


def _idf(counts: list[csr_array], columns: int) -> np.ndarray:
    frequency = np.zeros(columns, np.int64)
    for part in counts:
        frequency += np.bincount(part.indices, minlength=columns)
    return inverse_frequency(frequency, sum(part.shape[0] for part in counts))


def _write_space(
    writer: FolderWriter,
    source: str,
    known: Features,
    added: Mapping[str, str],
    idf: np.ndarray,
    matrix: csr_array,
) -> None:
    writer.write(known.arrays_with(added), f"{source}.")
    writer.write({"idf": idf, **matrix_arrays(matrix)}, f"{source}.")
