"""Sends the digests that are due, each at most once.

A digest is written down as sent before it is handed to the mail server, and is taken back only
if the server plainly refuses it. A worker that dies in between loses one e-mail; it repeats none.
"""

import logging
from collections import Counter
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.mail import REFUSALS, NoMailServer, connected
from digests.choosing import Item, best_after, explained, worthy_scores
from digests.letters import letter
from digests.models import OFF, SentPaper, Subscription, next_due
from feeds.rankings import Ranking
from papers.text import one_line
from ranking.blending import LEFT_OUT

SIZES = {"daily": 10, "weekly": 25}
RETRY_AFTER = timedelta(hours=1)
UNCONFIRMED = "The mail server did not confirm the last e-mail, so it may not have arrived."

logger = logging.getLogger(__name__)


def send_due() -> Counter[str]:
    """How many of the due digests had each outcome."""
    outcomes: Counter[str] = Counter()
    if not settings.EMAIL_CONFIGURED:
        return outcomes
    for key in list(_due().order_by("due", "id").values_list("pk", flat=True)):
        subscription = _due().select_related("feed__owner", "feed__latest").filter(pk=key).first()
        try:
            if subscription:
                outcomes[_send(subscription)] += 1
        except NoMailServer:
            _due().update(problem="The mail server cannot be reached. It will be tried again.")
            raise
        except Exception:
            logger.exception("Could not make the digest of subscription %s", key)
            _postpone(_due().filter(pk=key), "The e-mail could not be made.")
            outcomes["failed"] += 1
    return outcomes


def _due() -> QuerySet[Subscription]:
    active = Subscription.objects.filter(feed__owner__is_active=True).exclude(frequency=OFF)
    return active.filter(due__lte=timezone.now()).exclude(feed__owner__email="")


def _send(subscription: Subscription) -> str:
    ranking = Ranking(subscription.feed)
    items = _news(subscription, ranking)
    row = Subscription.objects.filter(pk=subscription.pk)
    # Any other worker, and any change by the reader, makes this match nothing.
    as_read = row.filter(due=subscription.due, frequency=subscription.frequency)
    done = {
        "due": next_due(timezone.now(), subscription.frequency),
        "newest_paper": max(ranking.index.newest_key(), subscription.newest_paper),
    }
    if not items:
        as_read.update(**done, problem="")
        return "had nothing new"
    message = letter(subscription, items)
    with connected() as mailer:
        if not _write_down(subscription, as_read, done, items):
            return "left to another worker"
        try:
            mailer.send_messages([message])
        except REFUSALS as refusal:
            _take_back(subscription, items, _reply(refusal))
            return "refused"
        except OSError:  # it may have gone out, so it stays written down
            logger.warning("Lost the mail server during subscription %s", subscription.pk)
            return "unconfirmed"
    row.update(problem="")
    return "sent"


def _news(subscription: Subscription, ranking: Ranking) -> list[Item]:
    index, feed, scores = ranking.index, subscription.feed, worthy_scores(ranking)
    sent = SentPaper.objects.filter(owner=feed.owner).values_list("work", flat=True)
    scores[index.rows_of_works(sent)] = LEFT_OUT
    rows = best_after(ranking, scores, subscription.newest_paper, SIZES[subscription.frequency])
    items = explained(ranking, index.keys[rows].tolist())
    # A paper's title may have changed since the index was built, so its work is checked afresh.
    known, news = set(sent), []
    for item in items:
        if item.paper.work not in known:
            known.add(item.paper.work)
            news.append(item)
    return news


def _write_down(
    subscription: Subscription,
    as_read: QuerySet[Subscription],
    done: dict[str, Any],
    items: list[Item],
) -> bool:
    """False if another worker was first, with this digest or with one of its papers."""
    owner, titles = subscription.feed.owner, {item.paper.work: item.title for item in items}
    try:
        with transaction.atomic():
            if first := as_read.update(**done, last_sent=timezone.now(), problem=UNCONFIRMED):
                SentPaper.objects.bulk_create(
                    SentPaper(owner=owner, work=work, title=titles[work]) for work in sorted(titles)
                )
    except IntegrityError:
        return False
    return bool(first)


@transaction.atomic
def _take_back(subscription: Subscription, items: list[Item], reply: str) -> None:
    works = [item.paper.work for item in items]
    SentPaper.objects.filter(owner=subscription.feed.owner, work__in=works).delete()
    row = Subscription.objects.filter(pk=subscription.pk)
    row.update(newest_paper=subscription.newest_paper, last_sent=subscription.last_sent)
    _postpone(row, f"The mail server refused the e-mail: {reply}")


def _postpone(row: QuerySet[Subscription], problem: str) -> None:
    row.update(due=timezone.now() + RETRY_AFTER, problem=f"{problem} It will be tried again.")


def _reply(refusal: Exception) -> str:
    if isinstance(refusal, SMTPRecipientsRefused):
        code, text = next(iter(refusal.recipients.values()))
    elif isinstance(refusal, SMTPDataError | SMTPSenderRefused):
        code, text = refusal.smtp_code, refusal.smtp_error  # type: ignore[assignment]
    else:
        return "your address cannot be used."
    return f"“{code} {one_line(text.decode(errors='replace'))[:200]}”."
