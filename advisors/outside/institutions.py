"""An institution's researchers: those who gave it as their address on a paper that is here."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from advisors import directories
from advisors.models import Directory, Member
from advisors.naming import naming, researcher_with
from advisors.outside.scholars import names_in
from common.errors import Refusal
from harvests.sources import openalex, openalex_names
from harvests.sources.openalex_works import FIELDS, Json, short_id, work_record
from papers.lookup import known_papers
from papers.models import Paper
from ranking.people.graph import Graph

FRESH_FOR = timedelta(days=7)
MOST_PAGES = 500  # half of a day's budget without a key


def read_due(graph: Graph) -> int:
    """Returns how many were read. Why one was not is kept for its admin to see."""
    stale = Q(institution_read=None) | Q(institution_read__lt=timezone.now() - FRESH_FOR)
    count = 0
    for directory in Directory.objects.exclude(institution="").filter(stale):
        row = Directory.objects.filter(pk=directory.pk, institution=directory.institution)
        try:
            row.update(outcome=_read(graph, directory), institution_read=timezone.now())
            count += 1
        except Refusal as refusal:
            row.update(outcome=str(refusal))
    return count


def _read(graph: Graph, directory: Directory) -> str:
    if not (candidates := openalex_names.find("institution", directory.institution)):
        raise Refusal(f"OpenAlex knows no institution “{directory.institution}”.")
    place = candidates[0]
    people, pages = set(), 0
    for works in _pages(place.id):
        people |= {person for work in works for person in _staff(graph, work, place.id)}
        pages += 1
    members = [
        Member(directory=directory, from_institution=True, affiliation=place.name, **named)
        for named in (naming(graph, person) for person in sorted(people))
    ]
    with transaction.atomic():
        directory.members.filter(from_institution=True).delete()
        Member.objects.bulk_create(members)
        directories.touch(directory)
    partly = f" Only its first {pages * openalex.PAGE_SIZE:,} works were read."
    outcome = f"Researchers here from {place.name} ({place.id}): {len(people):,}."
    return outcome + partly * (pages == MOST_PAGES)


def _pages(institution: str) -> Iterator[list[Json]]:
    since = timezone.localdate() - timedelta(days=365 * settings.ADVISOR_ACTIVE_YEARS)
    wanted = f"institutions.id:{institution},from_publication_date:{since}"
    cursor = "*"
    for _ in range(MOST_PAGES):
        params = {"filter": wanted, "select": FIELDS, "cursor": cursor}
        body = openalex.get_list("works", {**params, "per_page": openalex.PAGE_SIZE})
        yield body["results"]
        if not (cursor := body["meta"].get("next_cursor")):
            break


def _staff(graph: Graph, work: Json, institution: str) -> Iterator[int]:
    if not (record := work_record(work)):
        return
    # Found by an id or, if ours is another version, by the title and first author.
    namesake = Paper(title=record.title, authors=list(record.authors))
    namesake.set_fingerprints()
    known = known_papers([record.arxiv_id, record.doi, record.openalex_id], None)
    works = [paper.work for paper in (namesake, *known) if paper]
    for authorship in work.get("authorships") or ():
        places = authorship.get("institutions") or ()
        lineage = [each for p in places for each in (p.get("id"), *(p.get("lineage") or ()))]
        if institution in map(short_id, lineage):
            person = researcher_with(graph, dict.fromkeys(names_in(authorship), works))
            if person is not None:
                yield person
