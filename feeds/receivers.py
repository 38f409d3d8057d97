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
from feeds.models import AnnotatedFeature, Rating, Revision, SavedPaper
from feeds.revisions import relearn
from feeds.tasks import embed_papers, honour_withdrawals
from papers import meaning
from papers.keeping import Features, keep_features
from papers.models import Paper
from papers.signals import index_updated, paper_replaced


@keep_features
def annotated_features() -> Features:
    features: dict[str, dict[str, str]] = defaultdict(dict)
    for source, name, label in AnnotatedFeature.objects.values_list("source", "name", "label"):
        features[source][name] = label
    return features


@receiver(paper_replaced)
def move_ratings(old: Paper, new: Paper, **_: Any) -> None:
    """Where a feed has rated both papers, the later verdict stands."""
    for rating in Rating.objects.filter(paper=old, feed__generation=""):
        other = Rating.objects.filter(feed=rating.feed_id, paper=new).first()
        if other:
            earlier, rating = sorted([rating, other], key=lambda each: each.changed)
            if rating.applied == Rating.Value.NONE:
                rating.applied = earlier.applied
            earlier.delete()
        rating.paper = new
        rating.save()
        transaction.on_commit(partial(relearn, rating.feed))


@receiver(paper_replaced)
def move_bookmarks(old: Paper, new: Paper, **_: Any) -> None:
    for saved in SavedPaper.objects.filter(paper=old, owner__is_participant=False):
        kept, _created = SavedPaper.objects.get_or_create(
            owner_id=saved.owner_id, paper=new, defaults={"saved": saved.saved}
        )
        if kept.absorb(saved):
            kept.save()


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
