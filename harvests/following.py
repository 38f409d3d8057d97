"""Choosing what the site follows."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.utils import timezone

from common.errors import Refusal
from common.limits import check_query_length
from harvests.models import Harvest
from harvests.sources import openalex
from harvests.sources.arxiv_fields import find_field
from papers.text import one_line

Kind = Harvest.Kind

# How far back a new harvest starts, unless it is told. An author's whole work is only a few pages.
FIRST_WINDOW_DAYS = {Kind.ARXIV: 90, Kind.TOPIC: 365, Kind.INSTITUTION: 365, Kind.SEARCH: 365}
DAWN = date(1900, 1, 1)


@transaction.atomic
def follow(kind: str, text: str, since: date | None = None, name: str = "") -> Harvest:
    """Makes the harvest due. It keeps its place unless `since` differs from what it had."""
    today = timezone.now().date()
    if since and since > today:
        raise Refusal(f"{since} is in the future: it is still {today} in UTC.")
    query, known_name = identify(kind, text)
    days = FIRST_WINDOW_DAYS.get(Kind(kind))
    first = since or (today - timedelta(days=days) if days else DAWN)
    harvest, _ = Harvest.objects.select_for_update().get_or_create(
        kind=kind, query=query, defaults={"since": first, "resume_from": first}
    )
    if since and since != harvest.since:
        harvest.since, harvest.resume_from, harvest.token = since, since, ""
    harvest.name = known_name or one_line(name) or harvest.name or query
    harvest.followed, harvest.due = True, timezone.now()
    harvest.save()
    return harvest


def identify(kind: str, text: str) -> tuple[str, str]:
    """The one spelling under which `text` is stored, and its name if that needs no request."""
    check_query_length(text)
    if kind == Kind.ARXIV:
        field = find_field(text)
        return field.code, field.name
    if kind == Kind.SEARCH:
        if not (words := one_line(text)):
            raise Refusal("A search needs at least one word.")
        return words, f"“{words}”"
    if entity_id := openalex.parse_id(kind, text):
        return entity_id, ""
    example = f"{openalex.ENTITIES[kind].letter}12345"
    raise Refusal(
        f"“{text}” is not an OpenAlex {kind} id, which looks like {example}. "
        "The Paper sources page finds them by name."
    )


@transaction.atomic
def follow_fields(codes: Iterable[str], since: date) -> None:
    """Adds arXiv fields. One that was read from an earlier day keeps its place."""
    for code in codes:
        read_already = Harvest.objects.filter(kind=Kind.ARXIV, query=code, since__lte=since)
        follow(Kind.ARXIV, code, None if read_already.exists() else since)


def unfollow(harvest: Harvest) -> None:
    """Its papers stay, and so does its place. A run stops after the page that it is on."""
    Harvest.objects.filter(pk=harvest.pk).update(followed=False)
