"""Making, naming and copying feeds."""

from collections.abc import Iterable

from django.conf import settings
from django.db import transaction

from accounts.models import User
from common.errors import Refusal
from feeds.feedback import check_rated_count
from feeds.learning import learn_model
from feeds.models import MAX_NAME_LENGTH, Feed, Rating, Revision
from feeds.rankings import Ranking, corpus_of
from feeds.revisions import commit, draft, locked
from papers.text import one_line
from ranking.scoring import SLIDERS
from ranking.steering import Changes, Steering, slider_handles

TERMS_ALONE = slider_handles(dict.fromkeys(SLIDERS, 0) | {"terms": 10})


def create_feed(
    owner: User,
    name: str,
    seed_ids: Iterable[int],
    *,
    steering: Steering | None = None,
    generation: str = "",
) -> Feed:
    """The caller has checked that `owner` may see the seeds. Without a name, its terms name it."""
    ratings = [
        Rating(paper_id=key, value=Rating.Value.SEED, applied=Rating.Value.SEED)
        for key in dict.fromkeys(seed_ids)
    ]
    feed = Feed(owner=owner, name=name, generation=generation)
    return start_feed(feed, ratings, steering or {}, {})


@transaction.atomic
def start_feed(
    feed: Feed,
    ratings: list[Rating],
    steering: Steering,
    pending: Changes,
    *,
    learn_later: bool = False,
) -> Feed:
    """Saves a new feed with its ratings, applied or pending, and writes its first revision.

    `learn_later` keeps a long transaction short. Till then, the model is learned when it is read.
    """
    if not any(rating.applied in Rating.POSITIVE for rating in ratings):
        raise Refusal("A feed needs at least one seed paper.")
    check_rated_count(len(ratings))
    if Feed.objects.filter(owner=feed.owner_id).count() >= settings.MAX_FEEDS:
        raise Refusal(f"You can have at most {settings.MAX_FEEDS:,} feeds. Delete one first.")
    feed.name = _checked_name(feed.name)
    feed.save()
    for rating in ratings:
        rating.feed = feed
    Rating.objects.bulk_create(ratings)
    steering = slider_handles(SLIDERS) | steering
    first = draft(feed, Revision.Kind.CREATED, steering, apply_ratings=False, unlearned=learn_later)
    commit(feed, first, pending)
    if learn_later:
        transaction.on_commit(lambda: _store_model(feed), robust=True)
    if not feed.name:
        rename(feed, Ranking(feed).standings().summary()[:MAX_NAME_LENGTH] or "New feed")
    return feed


def _store_model(feed: Feed) -> None:
    corpus, first = corpus_of(feed.generation), feed.revision
    model = learn_model(corpus, feed.owner_id, first.liked, first.disliked)
    feed.revisions.filter(pk=first.pk).update(model=model, vocabulary_id=corpus.index.vocabulary_id)


def rename(feed: Feed, name: str) -> None:
    if not (name := _checked_name(name)):
        raise Refusal("A feed needs a name.")
    feed.name = name
    feed.save(update_fields=["name"])


def copy_feed(feed: Feed) -> Feed:
    with locked(feed):
        ratings = [Rating(**row) for row in feed.ratings.values("paper_id", "value", "applied")]
        name = f"Copy of {feed.name}"[:MAX_NAME_LENGTH]
        copy = Feed(owner_id=feed.owner_id, name=name, generation=feed.generation)
        return start_feed(copy, ratings, feed.revision.steering, feed.pending, learn_later=True)


def _checked_name(name: str) -> str:
    name = one_line(name)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"A feed's name can have at most {MAX_NAME_LENGTH} characters.")
    return name
