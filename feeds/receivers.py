"""What feeds need from the corpus as it changes."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from common.jobs import enqueue_unless_waiting
from feeds.community import WITHDRAWAL_DELAY, sharers
from feeds.models import AnnotatedFeature, Feed, Rating, Revision, SavedPaper
from feeds.revisions import relearn
from feeds.saving import save_all
from feeds.tasks import embed_papers, honour_withdrawals
from papers import meaning
from papers.corpus import Corpus
from papers.keeping import Features, keep_features
from papers.models import Paper
from papers.signals import Successors, index_updated, papers_replaced


@keep_features
def annotated_features() -> Features:
    features: dict[str, dict[str, str]] = defaultdict(dict)
    for source, name, label in AnnotatedFeature.objects.values_list("source", "name", "label"):
        features[source][name] = label
    return features


@receiver(papers_replaced)
def move_ratings(successors: Successors, **_: Any) -> None:
    """Where a feed has rated both papers, the later verdict stands."""
    old = Rating.objects.filter(paper__in=successors, feed__generation="")
    feeds = list(Feed.objects.select_for_update().filter(pk__in=old.values("feed")))
    papers = {*successors, *(new.pk for new in successors.values())}
    involved = Rating.objects.filter(feed__in=feeds, paper__in=papers)
    standing: dict[tuple[int, int], Rating] = {}
    for rating in involved.order_by("changed"):
        if rating.paper_id in successors:
            rating.paper_id = successors[rating.paper_id].pk
        earlier = standing.get((rating.feed_id, rating.paper_id))
        if earlier and rating.applied == Rating.Value.NONE:
            rating.applied = earlier.applied
        standing[rating.feed_id, rating.paper_id] = rating
    involved.delete()
    Rating.objects.bulk_create(standing.values())
    for feed in feeds:
        transaction.on_commit(partial(relearn, feed))


@receiver(papers_replaced)
def move_bookmarks(successors: Successors, **_: Any) -> None:
    old = SavedPaper.objects.filter(paper__in=successors, owner__is_participant=False)
    moved = defaultdict(list)
    for each in old.order_by("id"):
        each.pk, each.paper_id = None, successors[each.paper_id].pk
        moved[each.owner_id].append(each)
    for owner in User.objects.filter(pk__in=moved).order_by("id"):
        save_all(owner, moved[owner.pk])


@receiver(index_updated)
def learn_from_newly_indexed_papers(corpus: Corpus, **_: Any) -> None:
    """A feed that learned from a paper before the index had it did not know its new authors."""
    feeds = Feed.objects.filter(generation="").exclude(latest__unindexed_works=[])
    latest = feeds.values_list("id", "latest__liked", "latest__disliked", "latest__unindexed_works")
    due = [
        key
        for key, liked, disliked, unindexed in latest.iterator()
        if (corpus.index.rows(liked + disliked) < 0).sum() < len(unindexed)
    ]
    for feed in Feed.objects.filter(pk__in=due):
        relearn(feed, afresh=True)


@receiver(index_updated)
@receiver(post_save, sender=Revision)
def embed_what_is_new(**_: Any) -> None:
    if meaning.is_on():
        transaction.on_commit(partial(enqueue_unless_waiting, embed_papers))


@receiver(pre_delete, sender=User)
def forget_private_embeddings(instance: User, **_: Any) -> None:
    private = Paper.objects.filter(owner=instance).values_list("id", flat=True)
    meaning.embeddings().forget(list(private))


@receiver(pre_save, sender=User)
def notice_withdrawal(instance: User, **_: Any) -> None:
    shares = instance.shares_saves and instance.is_active
    if instance.pk and not shares and sharers().filter(pk=instance.pk).exists():
        _withdraw()


@receiver(pre_delete, sender=User)
def notice_departure(instance: User, **_: Any) -> None:
    if instance.shares_saves:
        _withdraw()


def _withdraw() -> None:
    # The delay lets this change be committed, and web processes' kept saves lapse.
    honour_withdrawals.using(run_after=timezone.now() + WITHDRAWAL_DELAY).enqueue()
