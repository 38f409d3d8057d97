"""What a reader can do with an import's papers."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from common.errors import Refusal
from feeds.feedback import check_rated_count
from feeds.lifecycle import create_feed
from feeds.models import Feed, Rating, SavedPaper
from feeds.revisions import locked
from feeds.saving import save_all
from library.models import Import
from library.reports import paper_ids
from library.topics import topics_of
from papers.text import one_line


def make_one_feed(source: Import, name: str) -> Feed:
    # Papers of which only the ids are known yet have no terms to name a feed by.
    name = name.strip() or ("" if topics_of(source) else source.name)
    return create_feed(source.owner, name, paper_ids(source))


@transaction.atomic
def make_feeds(source: Import, chosen: Sequence[tuple[str, list[int]]]) -> list[Feed]:
    """A feed for each name and its seeds."""
    if not chosen:
        raise Refusal("Tick at least one topic.")
    own = set(paper_ids(source))
    if not all(own.issuperset(seeds) for _, seeds in chosen):
        raise Refusal("Some of these papers have changed since the page was loaded. Reload it.")
    return [_feed_once(source.owner, name, seeds) for name, seeds in chosen]


def _feed_once(owner: User, name: str, seeds: list[int]) -> Feed:
    """Asking for the same feed again gives the one that was made before."""
    made = owner.feeds.filter(
        name=one_line(name), revisions__number=1, revisions__liked=sorted(seeds)
    )
    return made.first() or create_feed(owner, name, seeds)


def add_to_feed(source: Import, feed: Feed) -> int:
    """Makes pending seeds of the papers that the feed has not rated, and counts them."""
    with locked(feed):
        rated = set(feed.ratings.values_list("paper", flat=True))
        new = [key for key in paper_ids(source) if key not in rated]
        check_rated_count(len(rated) + len(new))
        Rating.objects.bulk_create(
            Rating(feed=feed, paper_id=key, value=Rating.Value.SEED) for key in new
        )
    return len(new)


def add_to_saved(source: Import) -> int:
    entries = source.entries.exclude(paper=None).order_by("-id")  # the last saved is listed first
    bookmarks = entries.values("paper_id", "note", "read")
    return save_all(source.owner, (SavedPaper(**values) for values in bookmarks))
