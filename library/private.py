"""A reader's private records: storing, listing and removing them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from common.errors import Refusal
from feeds.models import Feed, Rating
from feeds.revisions import relearn, relearn_feeds_rating
from papers import meaning
from papers.models import Clock, Paper
from papers.records import Record, Skipped
from papers.upsert import Outcome, upsert


def store_records(owner: User, records: Iterable[Record | Skipped]) -> list[Outcome]:
    """Feeds that rated a record whose text this changes learn again."""
    outcomes = upsert(records, owner=owner)
    relearn_feeds_rating([o.paper_id for o in outcomes if o.paper_id and o.status == "updated"])
    return outcomes


def private_records(owner: User) -> QuerySet[Paper]:
    return Paper.objects.filter(owner=owner).order_by("-id")


def unused_records(owner: User) -> QuerySet[Paper]:
    """Those that are neither saved nor rated in any feed."""
    rated = Rating.objects.filter(feed__owner=owner).values("paper")
    saved = owner.saved_papers.values("paper")
    return private_records(owner).exclude(pk__in=rated).exclude(pk__in=saved)


@transaction.atomic
def remove_records(records: QuerySet[Paper]) -> int:
    """Their ratings and bookmarks go with them, and the feeds that rated them learn again."""
    Clock.locked()
    rating = Rating.objects.filter(paper__in=records).values("feed")
    feeds = list(Feed.objects.select_for_update().filter(pk__in=rating))
    keys = list(records.values_list("id", flat=True))
    records.only("id").delete()
    for feed in feeds:
        if not all(
            feed.ratings.filter(**{f"{field}__in": Rating.POSITIVE}).exists()
            for field in ("value", "applied")
        ):
            raise Refusal(
                f"Nothing was removed: the feed “{feed.name}” would have no seed left. "
                "Give it another seed and refresh it, or delete it."
            )
        relearn(feed)
    meaning.embeddings().forget(keys)
    return len(keys)
