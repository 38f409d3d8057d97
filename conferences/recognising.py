"""Which talks of a corrected programme are those of the last one, so that bookmarks stay."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from conferences.models import Talk
from papers.fingerprints import plain_words
from ranking.tuners.coauthors import person_key

LEAST_SHARED_WORDS = 0.6  # of the words in either title
MOST_COMPARED = 250_000  # pairs of titles


def _title(talk: Talk) -> str:
    return "".join(plain_words(talk.title)) or talk.title


def _authors(talk: Talk) -> frozenset[str]:
    return frozenset(map(person_key, talk.author_names))


# Surest first. An id is not enough on its own: row numbers shift when a row is taken out.
MARKS: list[Callable[[Talk], Hashable]] = [
    lambda talk: talk.uid and (_title(talk), talk.uid),
    lambda talk: (_title(talk), talk.session, talk.start),
    lambda talk: (_title(talk), talk.session),
    lambda talk: (_title(talk), _authors(talk)),
    _title,
    lambda talk: talk.doi,
    lambda talk: len(talk.abstract) > 100 and talk.abstract,
    lambda talk: talk.uid and talk.author_names and (talk.uid, person_key(talk.author_names[0])),
    lambda talk: talk.start and talk.author_names and (talk.start, talk.room, _authors(talk)),
]


def recognise(old: Sequence[Talk], new: Sequence[Talk]) -> None:
    """Gives each new talk that is an old one the old one's id."""
    left = {talk.pk: talk for talk in sorted(old, key=lambda talk: talk.withdrawn)}
    for number, mark in enumerate(MARKS):
        bearers = defaultdict(list)
        for talk in left.values():
            bearers[mark(talk)].append(talk)
        marked = [(talk, value) for talk in new if not talk.pk and (value := mark(talk))]
        counts = Counter(value for _, value in marked)
        for talk, value in marked:
            # Talks of one title pair off in order. Any other mark must be one talk's alone.
            is_clear = number <= MARKS.index(_title) or counts[value] == len(bearers[value]) == 1
            if bearers[value] and is_clear:
                talk.pk = left.pop(bearers[value].pop(0).pk).pk
    unknown = [talk for talk in new if not talk.pk]
    if len(unknown) * len(left) <= MOST_COMPARED:
        for talk in unknown:
            alike = [each for each in left.values() if _is_reworded(each, talk)]
            if len(alike) == 1:
                talk.pk = left.pop(alike[0].pk).pk


def _is_reworded(old: Talk, new: Talk) -> bool:
    before, after = _authors(old), _authors(new)
    if before and after and not before & after:
        return False
    words = [set(plain_words(talk.title)) for talk in (old, new)]
    shared = len(words[0] & words[1]) / max(len(words[0] | words[1]), 1)
    agrees = (before and before == after) or (old.uid and old.uid == new.uid)
    return shared >= (LEAST_SHARED_WORDS / 2 if agrees else LEAST_SHARED_WORDS)
