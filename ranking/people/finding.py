"""Which of a name's bearers is meant, going by who they write with and what about."""

from collections.abc import Iterable, Sequence

import numpy as np

from ranking.documents import Document
from ranking.folding import author_name
from ranking.index import Index
from ranking.people import namesakes
from ranking.sparse import entries, grouping, unit_rows

# A few keywords never resemble papers as closely as an abstract does, so a clear lead is enough.
KEYWORDS_FIT, KEYWORDS_LEAD = 0.15, 2


def papers_of(
    index: Index, name: str, co_authors: Iterable[str] = (), text: str = ""
) -> np.ndarray:
    """The rows of one person's papers, latest first; none if it is unclear who is meant."""
    authors = index.spaces["authors"]
    column = authors.column(author_name(name))
    if column is None or not authors.frequency[column]:
        return np.zeros(0, np.intp)
    rows, _ = entries(authors.by_column.T, column)
    if namesakes.commonness(authors)[column] >= namesakes.RARE:
        people = namesakes.guess(index, np.full(len(rows), column), rows)
        bearers = [rows[people == person] for person in np.unique(people)]
        meant = best_fit(index, column, bearers, co_authors, text)
        rows = rows[:0] if meant is None else bearers[meant]
    return rows[np.argsort(~index.published[rows].view(np.int64), kind="stable")]


def best_fit(
    index: Index,
    name: int,
    bearers: Sequence[np.ndarray],
    co_authors: Iterable[str],
    text: str,
    is_keywords: bool = False,
) -> int | None:
    """The place in `bearers`, each the rows of one person's papers, of the one who is meant."""
    authors = index.spaces["authors"]
    how_common = namesakes.commonness(authors)
    sizes = np.array([len(rows) for rows in bearers])
    owners = np.repeat(np.arange(len(bearers)), sizes)
    summing = grouping(owners, np.concatenate(bearers), (len(bearers), len(index)))

    columns = (authors.column(author_name(each)) for each in co_authors)
    others = sorted({column for column in columns if column is not None} - {name})
    shared = (summing @ authors.by_row)[:, others].toarray() > 0
    fit = shared @ (1 / (1 + how_common[others]) ** 2)
    if text:
        topic = unit_rows(index.vectorise([Document(0, "", text)])["terms"])
        fit += (unit_rows(summing @ index.spaces["terms"].by_row) @ topic.T).toarray().ravel()
    # Before any evidence, the odds are with whoever wrote most of the name's papers.
    fit += 0.2 * sizes / sizes.sum() / (1 + how_common[name])
    best = int(fit.argmax())
    runner_up = np.delete(fit, best).max(initial=0)
    if is_keywords and fit[best] >= max(KEYWORDS_FIT, KEYWORDS_LEAD * runner_up):
        return best
    return best if fit[best] >= namesakes.least_resemblance(how_common[[name]])[0] else None
