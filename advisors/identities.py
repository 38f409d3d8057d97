"""What is certain about who wrote what: authors' ids, and above them the decisions of admins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from django.db import transaction
from django.db.models import Count, Max

from advisors.models import Identity, Scholar
from advisors.naming import usual_name
from common.errors import Refusal
from papers.models import Paper
from ranking.folding import author_name
from ranking.index import Index
from ranking.people.graph import Bylines, Graph, authorships_of
from ranking.people.namesakes import UNKNOWN, authorship

Authorship = tuple[str, int]  # a name and a work


def decisions_mark() -> str:
    """Changes with every decision that is made or taken back."""
    return "{count} {last}".format(
        **Identity.objects.aggregate(count=Count("id"), last=Max("decided"))
    )


def known_people(index: Index) -> np.ndarray:
    """A number for each authorship whose person is certain."""
    size = index.spaces["authors"].by_column.nnz
    by_id, decided = np.full((2, size), UNKNOWN, np.int32)
    numbers: dict[str, int] = {}
    for place, author_id in _author_ids(index):
        by_id[place] = numbers.setdefault(author_id, len(numbers))
    stored = Identity.objects.order_by("id").values_list("bylines", flat=True)
    for number, bylines in enumerate(stored, len(numbers)):
        decided[authorships_of(index, bylines)] = number
    # An id follows the decision on its papers. One that decisions have split says nothing more.
    both = (by_id != UNKNOWN) & (decided != UNKNOWN)
    ids, decisions = np.unique([by_id[both], decided[both]], axis=1)
    becomes = np.append(np.arange(len(numbers)), UNKNOWN)
    becomes[ids] = np.where(np.bincount(ids)[ids] == 1, decisions, UNKNOWN)
    return np.where(decided == UNKNOWN, becomes[by_id], decided)


def _author_ids(index: Index) -> Iterator[tuple[int, str]]:
    papers = Paper.objects.shared().exclude(author_ids=[])
    for key, names, ids in papers.values_list("id", "authors", "author_ids").iterator():
        row = int(index.rows([key])[0])
        for name, author_id in zip(names, ids, strict=False):
            column = index.spaces["authors"].column(author_name(name)) if author_id else None
            if column is not None and (place := authorship(index, column, row)) is not None:
                yield place, author_id


@transaction.atomic
def make_one_person(graph: Graph, chosen: set[Authorship]) -> Identity:
    """Merges and splits: these become one person, and leave whoever else had them until now."""
    people = {graph.person({name: [work]}) for name, work in chosen}
    if not chosen or None in people:
        raise Refusal("Tick the papers of one person, among those that are listed now.")
    rests = [flattened(graph.bylines(each)) - chosen for each in people if each is not None]
    settled = chosen.union(*rests)
    replaced = [e for e in Identity.objects.select_for_update() if flattened(e.bylines) & settled]
    if replaced and graph.facts["inputs"]["decisions"] != decisions_mark():
        raise Refusal(
            "The graph does not show the last decision yet, and this one could undo it. "
            "Reload the page in a minute, and tick again."
        )
    for earlier in replaced:
        earlier.delete()
    # OpenAlex may have been asked through a paper that is now someone else's.
    Scholar.objects.filter(name__in={name for name, _ in settled}).delete()
    for rest in filter(None, rests):
        _record(graph, rest)
    return _record(graph, chosen)


def flattened(bylines: Bylines) -> set[Authorship]:
    return {(name, work) for name, works in bylines.items() for work in works}


def _record(graph: Graph, authorships: Iterable[Authorship]) -> Identity:
    bylines = defaultdict(list)
    for name, work in sorted(authorships):
        bylines[name].append(work)
    name = usual_name(bylines)
    label = graph.authors.labels[graph.authors.column(name) or 0]
    return Identity.objects.create(name=name, label=label, bylines=bylines)
