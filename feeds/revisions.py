"""Refresh, undo and return: every change to a ranking is one new revision of the feed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404

from common.errors import Refusal
from feeds.learning import learn_model
from feeds.models import Feed, Rating, Revision
from feeds.rankings import corpus_of
from papers.models import Paper
from ranking.learning import FeedModel
from ranking.steering import Changes, Steering, changes_between, to_json, with_changes


@contextmanager
def locked(feed: Feed) -> Iterator[None]:
    """Reloads `feed` and holds it, so that two tabs' changes come one after the other."""
    with transaction.atomic():
        rows = Feed.objects.select_for_update().filter(pk=feed.pk)
        if not (row := rows.values_list("latest_id", "pending_rows").first()):
            raise Http404("The feed has been deleted.")
        feed.latest_id, feed.pending_rows = row  # Django drops a cached revision that differs
        yield


def pending_ratings(feed: Feed) -> QuerySet[Rating]:
    return feed.ratings.exclude(value=F("applied"))


def pending_counts(feeds: Sequence[Feed]) -> dict[int, int]:
    """By id, how many changes wait for a refresh."""
    ratings = Rating.objects.filter(feed__in=feeds).exclude(value=F("applied"))
    counts = Counter(ratings.values_list("feed_id", flat=True))
    return {feed.pk: len(feed.pending_rows) + counts[feed.pk] for feed in feeds}


def draft(
    feed: Feed,
    kind: str,
    steering: Steering,
    *,
    apply_ratings: bool,
    afresh: bool = False,
    unlearned: bool = False,
) -> Revision:
    """The feed's next revision, unsaved. It keeps the last model if its inputs are the same."""
    before = feed.latest
    ratings = sorted(feed.ratings.values_list("paper_id", "applied", "value"))
    verdicts = [(key, value if apply_ratings else applied) for key, applied, value in ratings]
    corpus = corpus_of(feed.generation)
    revision = Revision(
        feed=feed,
        number=before.number + 1 if before else 1,
        kind=kind,
        liked=[key for key, verdict in verdicts if verdict in Rating.POSITIVE],
        disliked=[key for key, verdict in verdicts if verdict == Rating.Value.DISLIKE],
        vocabulary_id=corpus.index.vocabulary_id,
        steering_rows=to_json(steering),
        steering_changes=to_json(changes_between(before.steering, steering)) if before else [],
        rating_changes=[
            [key, value] for key, applied, value in ratings if apply_ratings and value != applied
        ],
    )
    if before and kind == Revision.Kind.RELEARNED:
        revision.undoes_to = before.undoes_to  # the site's own update must not cost the undo
    elif before and kind == Revision.Kind.REFRESH and revision.steering_changes:
        revision.undoes_to = before.number
    if before and not afresh and _inputs(before) == _inputs(revision):
        revision.model, revision.unindexed_works = before.model, before.unindexed_works
        return revision
    if unlearned:
        revision.model, revision.vocabulary_id = {}, ""
    else:
        revision.model = learn_model(corpus, feed.owner_id, revision.liked, revision.disliked)
    rated = revision.liked + revision.disliked
    unindexed = [key for key, row in zip(rated, corpus.index.rows(rated), strict=True) if row < 0]
    works = Paper.objects.filter(pk__in=unindexed).values_list("work", flat=True)
    revision.unindexed_works = sorted(works) if unindexed else []
    return revision


def _inputs(revision: Revision) -> tuple[object, ...]:
    return revision.liked, revision.disliked, revision.vocabulary_id


def _learned(revision: Revision) -> tuple[object, ...]:
    return _inputs(revision), revision.model, revision.unindexed_works


def commit(feed: Feed, revision: Revision, still_pending: Changes) -> None:
    revision.save()
    if revision.rating_changes:
        pending_ratings(feed).update(applied=F("value"))
        if any(value == Rating.Value.NONE for _, value in revision.rating_changes):
            feed.ratings.filter(value=Rating.Value.NONE).delete()
    feed.latest = revision
    set_pending(feed, still_pending)


def set_pending(feed: Feed, changes: Changes) -> None:
    """Saves a locked feed. A change that lands on the applied value is dropped."""
    applied = feed.revision.steering
    feed.pending_rows = to_json(changes_between(applied, with_changes(applied, changes)))
    feed.save(update_fields=["latest", "pending_rows"])


def draft_refresh(feed: Feed) -> Revision:
    steering = with_changes(feed.revision.steering, feed.pending)
    return draft(feed, Revision.Kind.REFRESH, steering, apply_ratings=True)


def refresh(feed: Feed) -> None:
    with locked(feed):
        revision = draft_refresh(feed)
        if revision.steering_changes or revision.rating_changes:
            commit(feed, revision, {})


def undo_refresh(feed: Feed, expected: int | None = None) -> None:
    """`expected` is the revision that the page offered to go back to, in case the tab is stale."""
    with locked(feed):
        number = feed.revision.undoes_to
        if expected not in (None, number):
            raise Refusal("The feed has changed since this page was loaded. Reload it first.")
        if not number:
            raise Refusal("There is nothing to undo: the last change applied no annotations.")
        before = feed.revisions.get(number=number)
        steer(feed, Revision.Kind.UNDO_REFRESH, before.steering, feed.pending)


def undo_all(feed: Feed) -> None:
    with locked(feed):
        sliders = {h: value for h, value in feed.revision.steering.items() if not h.is_annotation}
        pending = {h: value for h, value in feed.pending.items() if not h.is_annotation}
        steer(feed, Revision.Kind.UNDO_ALL, sliders, pending)


def return_to(feed: Feed, number: int) -> None:
    """Brings back an earlier revision's annotations and sliders. Paper ratings stay as they are."""
    with locked(feed):
        if not (earlier := feed.revisions.filter(number=number).first()):
            raise Refusal(f"This feed has no revision {number}.")
        steer(feed, Revision.Kind.RETURN, earlier.steering, feed.pending)


def steer(feed: Feed, kind: str, steering: Steering, still_pending: Changes) -> None:
    """Re-ranks a locked feed under `steering` at once. Pending ratings of papers stay pending."""
    if steering != feed.revision.steering:
        commit(feed, draft(feed, kind, steering, apply_ratings=False), still_pending)
    else:
        set_pending(feed, still_pending)


def relearn(feed: Feed, *, afresh: bool = False) -> bool:
    """Follows what changed without the reader: rated papers, embeddings, other readers' saves."""
    # It learns without the lock, which on SQLite is every reader's, and again if it was overtaken.
    with suppress(Http404):  # its owner may delete it meanwhile
        while True:
            with locked(feed):
                latest = feed.revision
            revision = _draft_relearned(feed, afresh)
            with locked(feed):
                if feed.latest_id != latest.pk:
                    continue
                differs = _learned(revision) != _learned(latest)
                if differs:
                    commit(feed, revision, feed.pending)
                return differs
    return False


def _draft_relearned(feed: Feed, afresh: bool) -> Revision:
    latest, kind = feed.revision, Revision.Kind.RELEARNED
    revision = draft(feed, kind, latest.steering, apply_ratings=False, afresh=afresh)
    if revision.model is latest.model:
        features, rated = FeedModel(**latest.model["features"]), (latest.liked, latest.disliked)
        revision.model = learn_model(corpus_of(feed.generation), feed.owner_id, *rated, features)
    return revision


def relearn_feeds_rating(paper_ids: Iterable[int]) -> None:
    """For when these papers' text has changed under the feeds that learned from them."""
    ratings = Rating.objects.filter(paper__in=paper_ids).exclude(applied=Rating.Value.NONE)
    for feed in Feed.objects.filter(pk__in=ratings.values("feed"), generation=""):
        relearn(feed, afresh=True)
