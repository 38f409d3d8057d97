"""The papers under a name. Names are not people, so the papers are grouped by their co-authors."""

from collections import Counter
from dataclasses import dataclass

from accounts.models import User
from papers.corpus import current_corpus
from papers.models import Paper
from ranking.folding import author_name

MOST_PAPERS = 900  # a form can send a thousand fields
SHOWN_COAUTHORS = 3


@dataclass(frozen=True)
class Circle:
    """Papers that are linked by co-authors, or, without `coauthors`, those linked to no other."""

    coauthors: list[str]
    papers: list[Paper]


def papers_by(name: str, user: User) -> tuple[list[Paper], bool]:
    """The newest papers with such an author, and whether there may be more."""
    typed = author_name(name)
    if not typed:
        return [], False
    count, papers = current_corpus().search(f'author:"{typed}"', user=user, limit=MOST_PAPERS)
    # The search also finds a name whose halves belong to two authors.
    own = [paper for paper in papers if any(_could_be(typed, each) for each in paper.authors)]
    return own, count > MOST_PAPERS


def circles(name: str, papers: list[Paper]) -> list[Circle]:
    """The largest first, and the unlinked papers last."""
    typed = author_name(name)
    groups: list[tuple[Counter[str], list[Paper]]] = []
    for paper in papers:
        names = Counter({each: 1 for each in paper.authors if not _could_be(typed, each)})
        members, apart = [], []
        for group in groups:
            # A shared name may be two people as well, so a long author list needs several.
            shared = len(names.keys() & group[0].keys())
            if shared and shared >= max(min(2, len(names) / 2), len(names) / 3):
                members.append(group)
            else:
                apart.append(group)
        for others, _ in members:
            names.update(others)
        groups = [*apart, (names, [*(each for _, own in members for each in own), paper])]
    linked = [
        Circle([each for each, _ in names.most_common(SHOWN_COAUTHORS)], own)
        for names, own in sorted(groups, key=lambda group: -len(group[1]))
        if len(own) > 1
    ]
    single = [own[0] for _, own in groups if len(own) == 1]
    return [*linked, Circle([], single)] if single else linked


def _could_be(typed: str, author: str) -> bool:
    """An initial stands for a name that begins so; a leading one, for the first name."""
    asked, names = typed.split(), author_name(author).split()
    if len(asked[0]) == 1 and not "".join(names).startswith(asked[0]):
        return False
    return set(asked) <= {*names, *(name[0] for name in names)}
