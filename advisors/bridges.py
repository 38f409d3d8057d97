"""From a feed or an abstract to a profile, and from a profile to a feed."""

from collections.abc import Mapping

import numpy as np

from advisors.atlas import Atlas
from advisors.finder import Finder
from advisors.keywords import Keyword, keywords_of_text, papers_using, strongest
from advisors.models import Profile
from advisors.profiles import HIGHEST, LOWEST, weights_of
from common.errors import Refusal
from feeds.feedback import keep_in_vocabulary
from feeds.lifecycle import create_feed
from feeds.models import MAX_NAME_LENGTH, Feed
from feeds.rankings import Ranking
from ranking.steering import RATING, Handle

STARTING_KEYWORDS = 6
MAX_ABSTRACT_LENGTH = 10_000
SEEDS = 8


def weights_from_feed(atlas: Atlas, feed: Feed) -> dict[Keyword, int]:
    graph = atlas.graph
    strengths = np.zeros(len(graph.topical), np.float32)
    for name, weight in Ranking(feed).standings().weights.items():
        if (column := graph.terms.column(name)) is not None:
            strengths[column] = weight * graph.topical[column]
    return _as_sliders(strongest(graph, strengths, STARTING_KEYWORDS), "that feed")


def weights_from_abstract(atlas: Atlas, abstract: str) -> dict[Keyword, int]:
    if len(abstract) > MAX_ABSTRACT_LENGTH:
        raise Refusal(f"An abstract can have at most {MAX_ABSTRACT_LENGTH:,} characters.")
    return _as_sliders(keywords_of_text(atlas, abstract, STARTING_KEYWORDS), "that text")


def _as_sliders(strengths: Mapping[Keyword, float], source: str) -> dict[Keyword, int]:
    if not strengths:
        raise Refusal(f"None of this site's keywords is in {source}. Try typing some instead.")
    step = HIGHEST / max(strengths.values())
    return {keyword: max(round(value * step), LOWEST) for keyword, value in strengths.items()}


def feed_from(finder: Finder, profile: Profile) -> Feed:
    """Its seeds are the papers that fit best, and each keyword's rating is its slider."""
    weights, terms = weights_of(profile), finder.graph.terms
    leading = sorted(weights, key=lambda keyword: -weights[keyword])[:SEEDS]
    texts = {keyword: finder.text(keyword) for keyword in weights}
    fit = sum(weights[k] * terms.dot(t.columns, t.values) for k, t in texts.items())
    seeds: list[int] = []
    for keyword in leading:  # each has seeds of its own, or the strongest would take them all
        rows, _ = papers_using(finder.atlas, keyword)
        best = rows[np.argsort(-np.asarray(fit)[rows], kind="stable")]
        seeds += finder.atlas.index.keys[best[: min(SEEDS // len(leading), 4)]].tolist()
    if not (papers := finder.atlas.corpus.papers(seeds)):
        raise Refusal("Add a keyword to your profile first.")
    rated = [keyword for keyword in weights if terms.column(keyword.name) is not None]
    keep_in_vocabulary([("terms", *keyword) for keyword in rated])
    return create_feed(
        profile.owner,
        ", ".join(keyword.label for keyword in leading[:3])[:MAX_NAME_LENGTH],
        [paper.pk for paper in papers],
        steering={Handle(RATING, "terms", keyword.name): weights[keyword] for keyword in rated},
    )
