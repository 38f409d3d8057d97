from contextlib import suppress

from django.template.loader import get_template

from common.errors import Unavailable
from feeds.similar import similar_paper_ids
from papers.corpus import current_corpus


def warm_up() -> None:
    """Learns and ranks once, so that no reader pays for the tables that this fills."""
    get_template("feeds/feed.html")
    with suppress(Unavailable):
        corpus = current_corpus()
        for paper in corpus.papers(corpus.index.keys[:1].tolist()):
            similar_paper_ids(corpus, paper, 1)
