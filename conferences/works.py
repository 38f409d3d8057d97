"""A person's talks and papers, and the profile that is made of them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet
from scipy.sparse import csr_array, vstack

from conferences.models import Attendee, Authorship, Person, Talk
from conferences.profiles import own_publication_ids, shown_publication_ids
from papers import rows
from papers.fingerprints import short_name
from papers.models import Paper
from ranking.documents import Document
from ranking.index import Index
from ranking.sparse import unit_rows
from ranking.tuners.coauthors import name_code
from ranking.tuners.profiles import Lens, Profiles, membership

LARGEST_TEAM = 50  # the authors of a larger one need not know each other

Work = Talk | Paper


class Oeuvre(NamedTuple):
    name: str
    works: Sequence[Work]

    def talks(self) -> list[Talk]:
        return [work for work in self.works if isinstance(work, Talk)]

    def papers(self) -> list[Paper]:
        papers = [work for work in self.works if isinstance(work, Paper)]
        return sorted(papers, key=lambda paper: paper.published or date.min, reverse=True)

    def coauthors(self) -> set[int]:
        """Their own name may be spelled otherwise on a paper, as "A. Lee" is."""
        teams = [_authors(work) for work in self.works]
        own = short_name(self.name)
        return {
            name_code(name)
            for team in teams
            if len(team) <= LARGEST_TEAM
            for name in _others(team, self.name, own)
        }


def _others(team: Sequence[str], name: str, short: tuple[str, str]) -> list[str]:
    others = [each for each in team if name_code(each) != name_code(name)]
    return others if len(others) < len(team) else [e for e in team if short_name(e) != short]


def _authors(work: Work) -> list[str]:
    return work.author_names if isinstance(work, Talk) else work.authors


def documents(works: Sequence[Work]) -> list[Document]:
    """Numbered from 0. A talk's keywords count as a part of its abstract."""
    return [
        Document(
            number,
            work.title,
            ". ".join([work.abstract, *getattr(work, "keywords", ())]),
            _authors(work),
        )
        for number, work in enumerate(works)
    ]


def vectors(index: Index, works: Sequence[Work]) -> csr_array:
    return unit_rows(index.vectorise(documents(works))["terms"])


def summed_vectors(
    index: Index, oeuvres: Sequence[Oeuvre], indexed: Sequence[Work] = ()
) -> csr_array:
    """One row a person. `indexed` are the works in the index's rows, which are not read again."""
    places = {work: row for row, work in enumerate(indexed)}
    own = [[places.setdefault(work, len(places)) for work in each.works] for each in oeuvres]
    terms = vectors(index, list(places)[len(indexed) :])
    if indexed:
        terms = vstack([unit_rows(index.spaces["terms"].by_row), terms], format="csr")
    return membership(own, len(places)) @ terms


def profiles(lens: Lens, terms: csr_array, oeuvres: Sequence[Oeuvre]) -> Profiles:
    names = [name_code(each.name) for each in oeuvres]
    return lens.profiles(terms, names, [each.coauthors() for each in oeuvres])


def oeuvres_of(people: QuerySet[Person]) -> dict[Person, Oeuvre]:
    """As others see them."""
    paper_ids = shown_publication_ids(people)
    wanted = {key for own in paper_ids.values() for key in own}
    papers = {paper.pk: paper for paper in rows.papers_with("id", wanted)}
    talks = talks_by_author(people)
    return {
        person: Oeuvre(person.name, [*talks[person.pk], *(papers[k] for k in own if k in papers)])
        for person, own in paper_ids.items()
    }


def own_oeuvre(me: Attendee) -> Oeuvre:
    person = me.author or me.person
    talks = Talk.objects.filter(authorships__person=person)
    return Oeuvre(person.name, [*talks, *rows.papers_in_order(own_publication_ids(me))])


def talks_by_author(people: QuerySet[Person]) -> defaultdict[int, list[Talk]]:
    authorships = Authorship.objects.filter(person__in=people)
    talks = {talk.pk: talk for talk in Talk.objects.filter(pk__in=authorships.values("talk"))}
    found = defaultdict(list)
    for person, talk in authorships.values_list("person", "talk"):
        if talk in talks:
            found[person].append(talks[talk])
    return found


def shown_works(person: Person) -> tuple[list[Talk], list[Paper]]:
    """Their talks, and their other publications from the latest on."""
    oeuvre = oeuvres_of(Person.objects.filter(pk=person.pk))[person]
    return oeuvre.talks(), oeuvre.papers()
