from datetime import timedelta

from django.db.models import F
from django_tasks import task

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
    return f"Embedded {embed_everything():,} papers."


@every(timedelta(days=1))
@task()
def follow_the_community() -> str:
    """Only feeds that have been opened since they last changed, so idle ones gain no revisions."""
    feeds = Feed.objects.filter(generation="", seen__gt=F("latest__created"))
    return f"Updated {sum(map(relearn, feeds.iterator())):,} feeds."
