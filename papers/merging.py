"""What a paper takes from another record of itself."""

from collections import Counter
from datetime import date

from papers.fingerprints import short_name
from papers.models import LIST_FIELDS, TEXT_FIELDS, Authority, Paper

_DATE_PARTS = {"year": 1, "month": 2, "day": 3}
_CONTENT = (*TEXT_FIELDS, *LIST_FIELDS, "published", "date_precision", "version")
_IDENTITY = ("arxiv_id", "openalex_id")


def content(paper: Paper) -> list[object]:
    """All that a reader can see of a paper."""
    return [getattr(paper, name) for name in _CONTENT]


def merge(paper: Paper, other: Paper) -> None:
    """A better or newer record replaces the text; any other only fills gaps. Nothing is blanked."""
    replaces = _supersedes(other, paper)
    known_ids = [(each.authors, each.author_ids) for each in (paper, other) if any(each.author_ids)]
    for name in (*TEXT_FIELDS, "authors", "categories"):
        value = getattr(other, name)
        if value and (not getattr(paper, name) or (replaces and name not in _IDENTITY)):
            setattr(paper, name, value)
    if paper.authority == Authority.BIBLIOGRAPHY and other.version >= paper.version:
        # Bibliographies cut abstracts and author lists short, each in its own way.
        paper.abstract = max(paper.abstract, other.abstract, key=len)
        paper.authors = max(paper.authors, other.authors, key=len)
    if known_ids:
        paper.author_ids = _author_ids(paper.authors, known_ids)
    if _has_better_date(other, paper, replaces):
        paper.published, paper.date_precision = other.published, other.date_precision
    if replaces:
        same_source = other.authority == paper.authority
        paper.version = max(paper.version if same_source else 0, other.version)
        dates = (paper.updated if same_source else None, other.updated)
        paper.updated = max(filter(None, dates), default=None)
        paper.authority = other.authority
    paper.set_fingerprints()


def _supersedes(new: Paper, old: Paper) -> bool:
    is_own_entry = old.owner_id and old.authority == Authority.BIBLIOGRAPHY
    if is_own_entry and new.title and new.authors and new.work != old.work:
        return True  # the reader has corrected the title or the first author
    if not new.title or (old.abstract and not new.abstract):
        return False
    if not old.title or new.authority != old.authority:
        return new.authority >= old.authority
    if new.version and old.version and new.version != old.version:
        return new.version > old.version
    if new.version > 1 and not old.version and not new.updated:
        return True
    return (new.updated or date.min, new.version) > (old.updated or date.min, old.version)


def _has_better_date(new: Paper, old: Paper, replaces: bool) -> bool:
    if not (new.published and old.published):
        return bool(new.published)
    known, offered = _DATE_PARTS[old.date_precision], _DATE_PARTS[new.date_precision]
    shared = min(known, offered)
    if new.published.timetuple()[:shared] == old.published.timetuple()[:shared]:
        return offered > known
    # A new version is not a new paper: it does not move the date forward.
    return replaces and (new.authority > old.authority or new.published < old.published)


def _author_ids(authors: list[str], sources: list[tuple[list[str], list[str]]]) -> list[str]:
    """Ids follow their names into an author list that is spelled or ordered differently."""
    names = [short_name(author) for author in authors]
    counts = Counter(names)
    result = [""] * len(names)
    for source_authors, ids in sources:
        source_names = [short_name(author) for author in source_authors]
        if source_names != names or len(ids) != len(names):
            clear = Counter(source_names)
            by_name = dict(zip(source_names, ids, strict=False))
            ids = [
                by_name.get(name, "") if counts[name] == clear[name] == 1 else "" for name in names
            ]
        result = [known or offered for known, offered in zip(result, ids, strict=True)]
    return result if any(result) else []
