"""What feeds need from the corpus as it changes."""

from collections import defaultdict
from functools import partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from feeds.models import AnnotatedFeature, Rating, SavedPaper
from feeds.revisions import relearn
from papers.indexing import Features, keep_features
from papers.models import Paper
from papers.signals import paper_replaced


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
        kept.note = "\n\n".join(dict.fromkeys(filter(None, [kept.note, saved.note])))
        kept.read |= saved.read
        kept.save()
