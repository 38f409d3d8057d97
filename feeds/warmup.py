from contextlib import suppress

from django.template.loader import get_template

from common.errors import Unavailable
from feeds.learning import learn_features
from papers.corpus import current_corpus


def warm_up() -> None:
    """Learns once, so that no reader pays for the imports and tables that this needs."""
    get_template("feeds/feed.html")
    with suppress(Unavailable):
        corpus = current_corpus()
        learn_features(corpus, corpus.index.keys[:2].tolist(), [])
        corpus.index.spaces["terms"].find("warm")
