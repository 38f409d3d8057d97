"""A feed for feed readers. An entry is issued once, at the first poll after its paper is due."""

from datetime import datetime
from uuid import NAMESPACE_URL, uuid5

import numpy as np
from django.conf import settings
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed

from digests.choosing import best_after, explained, worthy_scores
from digests.models import AtomEntry, AtomFeed
from feeds.models import Feed
from feeds.rankings import Ranking
from ranking.blending import LEFT_OUT

NEW_AT_ONCE = 25  # for each day since entries were last issued
LISTED = 100


def atom_of(feed: Feed) -> AtomFeed | None:
    return AtomFeed.objects.filter(feed=feed).first()


def open_address(feed: Feed) -> AtomFeed:
    return AtomFeed.objects.get_or_create(feed=feed)[0]


def revoke_address(feed: Feed) -> None:
    AtomFeed.objects.filter(feed=feed).delete()


def document(atom: AtomFeed) -> str:
    """The latest entries that the feed, as its reader has since steered it, still stands by."""
    feed, ranking = atom.feed, Ranking(atom.feed)
    scores = worthy_scores(ranking)
    _issue(atom, ranking, scores)
    entries = list(atom.entries.order_by("-issued", "id").values_list("paper", "issued")[:1000])
    rows = ranking.index.rows([key for key, _ in entries]).tolist()
    standing = [
        e for e, row in zip(entries, rows, strict=True) if row >= 0 and scores[row] > LEFT_OUT
    ]
    issued = dict(standing[:LISTED])
    writer = _Writer(
        title=feed.name,
        link=settings.SITE_URL + feed.get_absolute_url(),
        description="",
        author_name="Whypaper",
        feed_url=atom.address,
        feed_guid=_lasting_id(feed),
        updated=max(issued.values(), default=feed.created),
    )
    for item in explained(ranking, list(issued)):
        writer.add_item(
            title=item.title,
            link=item.link,
            description=render_to_string("digests/entry.html", {"item": item}),
            unique_id=_lasting_id(feed, item.paper.pk),
            updateddate=issued[item.paper.pk],
            categories=item.why,
        )
    return writer.writeString("utf-8")


class _Writer(Atom1Feed):
    def latest_post_date(self) -> datetime:
        """Django gives an empty feed the present time, which would change it at every poll."""
        return self.feed["updated"]


def _lasting_id(feed: Feed, paper_id: int = 0) -> str:
    """The same under a new secret or site address, so that no feed reader shows an entry twice."""
    return uuid5(NAMESPACE_URL, f"{feed.pk}/{feed.created.timestamp()}/{paper_id}").urn


def _issue(atom: AtomFeed, ranking: Ranking, scores: np.ndarray) -> None:
    """Adds the best of what has arrived and, after a new revision, the feed's best of all."""
    now, newest, revision = timezone.now(), ranking.index.newest_key(), ranking.revision.number
    if newest <= atom.newest_paper and revision <= atom.revision:
        return
    days = max((now - atom.issued).days, 1) if atom.newest_paper else 1
    rows = best_after(ranking, scores, atom.newest_paper, min(NEW_AT_ONCE * days, LISTED))
    if revision > atom.revision:
        rows = np.concatenate([rows, best_after(ranking, scores, 0, NEW_AT_ONCE)])
    papers = ranking.corpus.papers(dict.fromkeys(ranking.index.keys[rows].tolist()))
    with transaction.atomic():
        unchanged = AtomFeed.objects.filter(pk=atom.pk, issued=atom.issued)
        if unchanged.update(newest_paper=newest, revision=revision, issued=now):
            entries = [AtomEntry(atom=atom, paper=paper, issued=now) for paper in papers]
            AtomEntry.objects.bulk_create(entries, ignore_conflicts=True)
