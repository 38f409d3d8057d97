"""A paper under Semantic Scholar's field names. What Whypaper does not know is null."""

from collections.abc import Callable
from typing import Any

from papers.formats.writing import write_bibtex
from papers.models import Paper

# Far above Semantic Scholar's own corpus ids, so that one of those never names a wrong paper here.
CORPUS_ID_START = 10**12
UNKNOWN = (
    *("citationCount", "influentialCitationCount", "referenceCount", "fieldsOfStudy"),
    *("s2FieldsOfStudy", "publicationTypes", "publicationVenue"),
)


def _external_ids(paper: Paper) -> dict[str, Any]:
    ids = {"ArXiv": paper.arxiv_id, "DOI": paper.doi, "CorpusId": CORPUS_ID_START + paper.pk}
    return {name: value for name, value in ids.items() if value}


def _pdf(paper: Paper) -> dict[str, str] | None:
    url = f"https://arxiv.org/pdf/{paper.arxiv_id}"
    return {"url": url, "status": "GREEN"} if paper.arxiv_id else None


FIELDS: dict[str, Callable[[Paper], Any]] = {
    "paperId": lambda paper: f"{paper.pk:040x}",
    "corpusId": lambda paper: CORPUS_ID_START + paper.pk,
    "externalIds": _external_ids,
    "title": lambda paper: paper.title,
    "abstract": lambda paper: paper.abstract or None,
    "authors": lambda paper: [{"authorId": None, "name": name} for name in paper.authors],
    "year": lambda paper: paper.published and paper.published.year,
    "publicationDate": lambda paper: paper.published if paper.date_precision == "day" else None,
    "venue": lambda paper: paper.venue,
    "journal": lambda paper: {"name": paper.venue} if paper.venue else None,
    "url": lambda paper: paper.link or None,
    "isOpenAccess": lambda paper: True if paper.arxiv_id else None,
    "openAccessPdf": _pdf,
    "citationStyles": lambda paper: {"bibtex": write_bibtex([paper.record()])},
    **dict.fromkeys(UNKNOWN, lambda paper: None),
}
