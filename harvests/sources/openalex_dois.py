"""Works on OpenAlex by their DOIs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote_plus

from more_itertools import constrained_batches

from harvests.sources.openalex import PAGE_SIZE, BudgetSpent, get, get_list
from harvests.sources.openalex_works import FIELDS, work_record, work_records
from papers.records import Record

DOI_FILTER_BYTES = 3_000  # the whole URL must stay under 4,094


def works_by_doi(dois: Iterable[str]) -> Iterator[Record]:
    """DOIs that OpenAlex does not know are left out."""
    wanted = list(dict.fromkeys(dois))
    singles = [doi for doi in wanted if not _fits_a_filter(doi)]
    batches = list(_batches(filter(_fits_a_filter, wanted)))
    # A list costs a little of the day's budget; one work at a time is free but slow.
    while batches and len(batches[0]) > 1:
        params = {"filter": "doi:" + "|".join(batches[0]), "select": FIELDS}
        try:
            works = get_list("works", {**params, "per_page": PAGE_SIZE})["results"]
        except BudgetSpent:
            break
        yield from work_records(works)
        del batches[0]
    for doi in [*singles, *(doi for batch in batches for doi in batch)]:
        if (work := get(f"works/doi:{doi}", {"select": FIELDS})) and (record := work_record(work)):
            yield replace(record, doi=doi)


def _fits_a_filter(doi: str) -> bool:
    return not re.search(r"[,|+!<>]", doi)


def _batches(dois: Iterable[str]) -> Iterator[tuple[str, ...]]:
    """Half a page at most, since two works can share a DOI."""
    return constrained_batches(
        dois, DOI_FILTER_BYTES, PAGE_SIZE // 2, lambda doi: len(quote_plus(f"{doi}|"))
    )
