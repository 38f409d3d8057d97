"""Authors' earlier papers, from the shared corpus."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from conferences.models import Conference, Person, Talk
from papers import rows
from papers.corpus import Corpus
from papers.fingerprints import plain_words, title_fingerprint
from ranking.folding import author_name
from ranking.people.finding import papers_of
from ranking.tuners.coauthors import without_initials

MOST_PAPERS = 100  # an author's latest


def find_earlier_papers(
    conference: Conference, talks_of: Mapping[int, Sequence[Talk]], corpus: Corpus
) -> None:
    """Stores them for each author. A talk's own preprint is not counted a second time."""
    titles = {title_fingerprint(plain_words(t.title)) for own in talks_of.values() for t in own}
    preprints = {paper.pk for paper in rows.papers_with("title_key", titles)}
    changed = []
    for person in conference.people.filter(is_author=True):
        talks = talks_of.get(person.pk, ())
        others = [name for talk in talks for name in talk.author_names]
        text = " ".join(f"{talk.title}. {talk.abstract}" for talk in talks)
        found = [
            key
            for name in _spellings(person.name)
            for key in corpus.index.keys[papers_of(corpus.index, name, others, text)].tolist()
            if key not in preprints
        ]
        if found[:MOST_PAPERS] != person.earlier_papers:
            person.earlier_papers = found[:MOST_PAPERS]
            changed.append(person)
    with transaction.atomic():
        Person.objects.bulk_update(changed, ["earlier_papers"], 200)


def _spellings(name: str) -> list[str]:
    return list(dict.fromkeys([author_name(name), without_initials(name)]))
