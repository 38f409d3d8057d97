"""Papers outside the corpus, asked for by their identifiers."""

from collections.abc import Iterable

from django.conf import settings

from harvests.sources import arxiv, openalex_dois
from harvests.sources.http import ServiceError
from papers.records import Record


def look_up(arxiv_ids: Iterable[str] = (), dois: Iterable[str] = ()) -> list[Record]:
    """Records for normalised ids; those that no service knows are left out. It stores nothing.

    This waits its turn at each service, so call it from a job. If one fails, the other is still
    asked, and the ServiceError that is raised has what was found in `records`.
    """
    if settings.OFFLINE:
        return []
    found: list[Record] = []
    errors = []
    for records in (arxiv.papers_by_id(arxiv_ids), openalex_dois.works_by_doi(dois)):
        try:
            found.extend(records)  # keeps what came before an error
        except ServiceError as error:
            errors.append(error)
    if errors:
        failure = next((error for error in errors if error.retry_at), errors[0])
        failure.records = found
        raise failure
    return found
