"""What a reader tells a feed. Each is saved at once, and stays pending until Refresh."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from common.errors import Refusal
from explanations.standings import Standing, find_feature
from feeds.models import AnnotatedFeature, Feed, Rating
from feeds.rankings import Ranking
from feeds.revisions import locked, pending_ratings, set_pending
from papers.models import Paper
from ranking.scoring import SLIDERS
from ranking.steering import (
    MUTE,
    RATING,
    SLIDER,
    TOP_RATING,
    Changes,
    Handle,
)


def rate(feed: Feed, paper: Paper, value: str) -> Rating:
    with locked(feed):
        rating = feed.ratings.filter(paper=paper).first()
        if rating is None:
            rating = Rating(feed=feed, paper=paper, value=Rating.Value.NONE)
            if value != Rating.Value.NONE:
                check_rated_count(feed.ratings.count() + 1)
        if value == Rating.Value.LIKE and Rating.Value.SEED in (rating.value, rating.applied):
            value = Rating.Value.SEED  # liking a seed must not demote it
        if rating.value in Rating.POSITIVE and value not in Rating.POSITIVE:
            others = feed.ratings.filter(value__in=Rating.POSITIVE).exclude(paper=paper)
            if not others.exists():
                raise Refusal("A feed needs one seed or liked paper. Add another one first.")
        rating.paper, rating.value, rating.changed = paper, value, timezone.now()
        if rating.is_pending or value != Rating.Value.NONE:
            rating.save()
        elif rating.pk:
            rating.delete()
        return rating


def ratings_of(feed: Feed) -> QuerySet[Rating]:
    return feed.ratings.select_related("paper").order_by("-changed", "-id")


def check_rated_count(count: int) -> None:
    if count > settings.MAX_RATED_PAPERS:
        raise Refusal(f"A feed can hold at most {settings.MAX_RATED_PAPERS:,} rated papers.")


def adjust(feed: Feed, text: str, steps: int, source: str | None = None) -> Standing:
    """Moves a feature's shown rating by `steps` tenths, stopping at the bounds."""
    with locked(feed):
        ranking, before = _find(feed, text, source)
        rating = min(max(before.shown + steps, 0), TOP_RATING)
        if rating == before.shown:
            return before
        handle = Handle(RATING, before.source, before.name)
        back_at_learned = rating == before.learned and handle not in feed.revision.steering
        return _annotate(ranking, before, {handle: None if back_at_learned else rating})


def reset(feed: Feed, text: str, source: str | None = None) -> Standing:
    """Gives a feature's rating back to the model."""
    with locked(feed):
        ranking, before = _find(feed, text, source)
        return _annotate(ranking, before, {Handle(RATING, before.source, before.name): None})


def mute(feed: Feed, text: str, muted: bool, source: str | None = None) -> Standing:
    with locked(feed):
        ranking, before = _find(feed, text, source)
        handle = Handle(MUTE, before.source, before.name)
        return _annotate(ranking, before, {handle: 1 if muted else None})


def set_sliders(feed: Feed, sliders: dict[str, int]) -> None:
    if unknown := sliders.keys() - SLIDERS.keys():
        raise Refusal(f"There is no source “{min(unknown)}”. Use {', '.join(SLIDERS)}.")
    with locked(feed):
        changes: Changes = {Handle(SLIDER, source): value for source, value in sliders.items()}
        wanted = Ranking(feed).scorer.steered(feed.pending | changes)
        if not any(map(wanted.factor, SLIDERS)):
            raise Refusal("A feed needs something to rank by. Raise another source first.")
        set_pending(feed, feed.pending | changes)


def discard_pending(feed: Feed) -> None:
    with locked(feed):
        feed.ratings.filter(applied=Rating.Value.NONE).delete()
        pending_ratings(feed).update(value=F("applied"))
        set_pending(feed, {})


def keep_in_vocabulary(features: list[tuple[str, str, str]]) -> None:
    """Each feature is its source, name and label."""
    AnnotatedFeature.objects.bulk_create(
        [
            AnnotatedFeature(source=source, name=name, label=label)
            for source, name, label in features
        ],
        ignore_conflicts=True,
    )


def _find(feed: Feed, text: str, source: str | None) -> tuple[Ranking, Standing]:
    ranking = Ranking(feed)
    return ranking, find_feature(ranking.scorer, feed.pending, text, source)


def _annotate(ranking: Ranking, feature: Standing, changes: Changes) -> Standing:
    set_pending(ranking.feed, ranking.feed.pending | changes)
    if not (feature.annotated or feature.muted or ranking.feed.generation):
        keep_in_vocabulary([(feature.source, feature.name, feature.label)])
    return ranking.standings(feature.source).of(feature.name)
