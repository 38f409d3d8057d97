"""E-mail schedules, and what was sent, in an account's download. Secrets do not travel."""

from typing import Any

from rest_framework import serializers

from accounts.archive import Many
from accounts.models import User
from digests.models import FREQUENCIES, OFF, SentPaper, Subscription
from digests.subscribing import set_frequency

PART = "digests"


class ScheduleShape(serializers.Serializer):
    feed_created = serializers.DateTimeField()  # which names a feed in any installation
    frequency = serializers.ChoiceField(list(FREQUENCIES))


class SentShape(serializers.Serializer):
    # As text, because JavaScript would round a number of 64 bits.
    work = serializers.IntegerField(min_value=-(2**63), max_value=2**63 - 1)
    title = serializers.CharField(allow_blank=True)
    sent = serializers.DateTimeField()


class DigestsShape(serializers.Serializer):
    schedules = Many(ScheduleShape())
    sent = Many(SentShape())


SHAPE = DigestsShape()


def export(user: User) -> dict[str, Any]:
    own = Subscription.objects.filter(feed__owner=user).exclude(frequency=OFF).order_by("id")
    sent = SentPaper.objects.filter(owner=user).order_by("id").values("work", "title", "sent")
    return {
        "schedules": [
            {"feed_created": created, "frequency": frequency}
            for created, frequency in own.values_list("feed__created", "frequency")
        ],
        "sent": [{**each, "work": str(each["work"])} for each in sent],
    }


def load(user: User, given: Any) -> None:
    sent = [SentPaper(owner=user, **each) for each in given["sent"]]
    SentPaper.objects.bulk_create(sent, ignore_conflicts=True)
    wanted = {each["feed_created"]: each["frequency"] for each in given["schedules"]}
    # Whoever has unsubscribed here stays unsubscribed.
    for feed in user.feeds.exclude(pk__in=Subscription.objects.values("feed")):
        if feed.created in wanted:
            set_frequency(feed, wanted[feed.created])
