from datetime import timedelta

from django.db.models import F, QuerySet
from django.tasks import task

from common.schedule import every
from feeds.embedding import embed_everything
from feeds.models import Feed
from feeds.revisions import relearn
from papers import meaning


@every(timedelta(hours=6))
@task()
def embed_papers() -> str:
    if not meaning.is_on():
        return "Meaning is off."
    return f"Papers embedded: {embed_everything():,}."


@every(timedelta(days=1))
@task()
def follow_the_community() -> str:
    """Only feeds that have been opened since they last changed, so idle ones gain no revisions."""
    feeds = Feed.objects.filter(generation="", seen__gt=F("latest__created"))
    return _relearn_all(feeds)


@task()
def honour_withdrawals() -> str:
    """A reader no longer shares their saves, so no feed may go on using them, idle or not."""
    return _relearn_all(Feed.objects.filter(latest__model__has_key="community"))


def _relearn_all(feeds: QuerySet[Feed]) -> str:
    return f"Feeds updated: {sum(map(relearn, feeds.iterator())):,}."
