"""Turning a feed's e-mail on and off."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from common.errors import Refusal
from common.jobs import enqueue_unless_waiting
from digests.models import FREQUENCIES, OFF, PERIODS, Subscription, next_due
from digests.tasks import send_digests
from feeds.models import Feed
from feeds.rankings import corpus_of


def subscription_of(feed: Feed) -> Subscription:
    return Subscription.objects.filter(feed=feed).first() or Subscription(feed=feed)


def obstacle(owner: User) -> str:
    """Why this reader can get no e-mail, or "" if they can."""
    if not settings.EMAIL_CONFIGURED:
        cause = "is offline" if settings.OFFLINE else "has no mail server"
        return f"This site {cause}, so it sends no e-mail."
    return "" if owner.email else "Your account has no e-mail address."


def subscribe(feed: Feed, frequency: str) -> Subscription:
    if frequency not in FREQUENCIES:
        raise Refusal(f"Choose one of {', '.join(FREQUENCIES)}.")
    if frequency != OFF and (cause := obstacle(feed.owner)):
        raise Refusal(cause)
    subscription = set_frequency(feed, frequency)
    if frequency != OFF and subscription.due <= timezone.now():
        enqueue_unless_waiting(send_digests)
    return subscription


@transaction.atomic
def set_frequency(feed: Feed, frequency: str) -> Subscription:
    """The first e-mail is due at once, with what arrived in the past day or week."""
    subscription, _ = Subscription.objects.select_for_update().get_or_create(feed=feed)
    if frequency not in (OFF, subscription.frequency):
        now, last = timezone.now(), subscription.last_sent
        subscription.due = next_due(last, frequency) if last else now
        if subscription.frequency == OFF:
            older = corpus_of(feed.generation).index.newest_key(now - PERIODS[frequency])
            subscription.newest_paper = max(subscription.newest_paper, older)
    subscription.frequency, subscription.problem = frequency, ""
    subscription.save()
    return subscription
