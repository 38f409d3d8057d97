"""What attendees say about themselves, and which publications are theirs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.errors import Refusal
from conferences.models import Affiliation, Attendee, Claim, Person
from conferences.placing import affiliations, town_called
from conferences.reading.authors import tidy
from library.models import Import

MOST_PUBLICATIONS = 1_000


def profile_of(me: Attendee) -> dict[str, Any]:
    home = me.home or Affiliation()
    return {
        "name": me.person.name,
        "affiliation": home.name,
        "position": me.position,
        "town": home.given_town,
        "listed": me.listed,
    }


@transaction.atomic
def update_profile(
    me: Attendee,
    *,
    name: str | None = None,
    affiliation: str | None = None,
    town: str | None = None,
    position: str | None = None,
    listed: bool | None = None,
) -> None:
    """Changes what is given. An author's name is the programme's."""
    was_listed, home = me.listed, me.home
    if name is not None and not me.person.is_author:
        me.person.name = tidy(name)
        me.person.save(update_fields=["name"])
    before = (home.name, home.given_town) if home else ("", "")
    address = (
        tidy(before[0] if affiliation is None else affiliation),
        tidy(before[1] if town is None else town),
    )
    if address[1] and address[1] != before[1]:
        town_called(address[1])
    if address != before:
        me.affiliation = affiliations(me.conference, [address]).get(address)
    elif not me.person.is_author:
        me.affiliation = home  # what the form showed may have been that of `writes_as`
    me.position = me.position if position is None else tidy(position)
    me.listed = me.listed if listed is None else listed
    if me.listed and not me.person.name:
        raise Refusal(
            "To be listed, give the name that others should see. It cannot be an address."
        )
    me.save(update_fields=["affiliation", "position", "listed"])
    if was_listed or me.listed:
        profile_changed(me)


def write_as(me: Attendee, author: Person | None) -> None:
    if me.person.is_author:
        raise Refusal(f"Your invitation already makes you the author {me.person.name}.")
    if author and not author.is_author:
        raise Refusal(f"{author.name} is not an author in this programme.")
    me.writes_as = author
    me.save(update_fields=["writes_as"])


@transaction.atomic
def claim(me: Attendee, paper_ids: Iterable[int], is_mine: bool) -> None:
    """The caller has checked that they may see these papers."""
    Claim.objects.bulk_create(
        [Claim(attendee=me, paper_id=each, is_mine=is_mine) for each in set(paper_ids)],
        update_conflicts=True,
        unique_fields=["attendee", "paper"],
        update_fields=["is_mine"],
    )
    if me.claims.filter(is_mine=True).count() > MOST_PUBLICATIONS:
        raise Refusal(
            f"You can have at most {MOST_PUBLICATIONS:,} publications, so none was added."
        )
    if me.listed or me.person.is_author:
        profile_changed(me)


def claim_import(me: Attendee, source: Import) -> tuple[int, int]:
    """How many of its records are now their publications, and how many were skipped."""
    found: list[int | None] = list(source.entries.values_list("paper", flat=True))
    claim(me, filter(None, found), is_mine=True)
    return len(set(found) - {None}), found.count(None)


def publication_ids(person: Person, claims: Iterable[tuple[int, bool]]) -> list[int]:
    """The papers that were found for them in the corpus, as corrected by `claims`."""
    verdicts = dict.fromkeys(person.earlier_papers, True) | dict(claims)
    return [paper for paper, is_mine in verdicts.items() if is_mine]


def own_publication_ids(me: Attendee) -> list[int]:
    return publication_ids(me.author or me.person, me.claims.values_list("paper", "is_mine"))


def shown_publication_ids(people: QuerySet[Person]) -> dict[Person, list[int]]:
    """As others see them: what an unlisted attendee has added stays their own."""
    shown = Claim.objects.filter(Q(attendee__listed=True) | Q(is_mine=False))
    rows = shown.filter(attendee__person__in=people).order_by("id")
    claims = defaultdict(list)
    for person, paper, is_mine in rows.values_list("attendee__person", "paper", "is_mine"):
        claims[person].append((paper, is_mine))
    return {person: publication_ids(person, claims[person.pk]) for person in people}


def profile_changed(me: Attendee) -> None:
    Person.objects.filter(pk=me.person_id).update(changed=timezone.now())
    me.conference.renew("roster_token")
