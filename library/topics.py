"""An import's papers as the feeds that they could be."""

from dataclasses import asdict, dataclass

from django.db.models import Count, Max

from feeds.models import MAX_NAME_LENGTH
from library.models import Import
from library.reports import paper_ids
from papers.corpus import current_corpus
from ranking.clustering import find_topics, topic_terms

TERMS, TERMS_IN_NAME = 8, 3


@dataclass(frozen=True)
class Topic:
    terms: list[str]
    seeds: list[int]  # the most typical paper first

    @property
    def name(self) -> str:
        name = ", ".join(self.terms[:TERMS_IN_NAME])[:MAX_NAME_LENGTH]
        return name[:1].upper() + name[1:] if name.partition(",")[0].islower() else name


def topics_of(source: Import, count: int | None = None) -> list[Topic]:
    """The last answer is kept for as long as the papers and the vocabulary stay the same."""
    corpus = current_corpus()
    state = source.entries.aggregate(Count("paper"), Max("paper__stamp"), Max("paper"))
    inputs = [count, corpus.index.vocabulary_id, *state.values()]
    if source.last_topics.get("inputs") != inputs:
        keys = paper_ids(source)
        vectors = corpus.vectors(keys)["terms"]
        groups = find_topics(vectors, count)
        terms = topic_terms(corpus.index.spaces["terms"], vectors, groups, TERMS)
        topics = [
            asdict(Topic(labels, [keys[row] for row in group.tolist()]))
            for labels, group in zip(terms, groups, strict=True)
        ]
        source.last_topics = {"inputs": inputs, "topics": topics}
        Import.objects.filter(pk=source.pk).update(last_topics=source.last_topics)
    return [Topic(**topic) for topic in source.last_topics["topics"]]
