"""What a page or an API call may ask of a tuner, and what a reader's last tuning was."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from rest_framework import serializers

from common.errors import Refusal
from conferences.models import Attendee
from conferences.tuning.base import Tuner
from conferences.tuning.people import PeopleTuner
from conferences.tuning.talks import TalkTuner, own_feeds
from ranking.steering import TOP_SLIDER

Asked = Mapping[str, Any]


class TunerQuery(serializers.Serializer):
    tuner: type[Tuner]
    q = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=settings.MAX_QUERY_LENGTH,
        help_text="Words to find.",
    )

    def get_fields(self) -> dict[str, serializers.Field]:
        sliders = {
            name: serializers.IntegerField(
                min_value=0,
                max_value=TOP_SLIDER,
                required=False,
                help_text=f"{source.about}. {source.default} by default.",
            )
            for name, source in self.tuner.SOURCES.items()
        }
        return {**sliders, **super().get_fields()}


class TalkQuery(TunerQuery):
    tuner = TalkTuner
    feed_id = serializers.IntegerField(required=False, help_text="Which of your feeds is “feed”.")
    show = serializers.ChoiceField(
        ["unbookmarked"], default="", allow_blank=True, help_text="All talks by default."
    )


class PeopleQuery(TunerQuery):
    tuner = PeopleTuner
    prefer = serializers.ChoiceField(["near", "far"], required=False, help_text="near by default.")
    role = serializers.ChoiceField(["authors", "attendees"], default="", allow_blank=True)
    sort = serializers.ChoiceField(
        [f"{sign}{column}" for column in PeopleTuner.COLUMNS for sign in ("", "-")],
        default="score",
        help_text="Best, nearest or A first; the other way with a minus.",
    )


def talk_tuner(me: Attendee, asked: Asked) -> TalkTuner:
    tuner = TalkTuner(me, asked, asked.get("feed_id"))
    if "feed_id" in asked and asked["feed_id"] not in [feed.pk for feed in tuner.feeds]:
        raise Refusal(f"You have no feed {asked['feed_id']}.")
    return tuner


def people_tuner(me: Attendee, asked: Asked) -> PeopleTuner:
    return PeopleTuner(me, asked, far=asked.get("prefer") == "far")


def remembered(me: Attendee, kind: str) -> dict[str, Any]:
    return {"prefer": "far" if me.prefers_far else "near", **me.sliders.get(kind, {})}


@transaction.atomic
def remember(me: Attendee, tuner: type[Tuner], asked: Asked) -> None:
    stored = Attendee.objects.select_for_update().get(pk=me.pk)
    moved = {name: asked[name] for name in tuner.SOURCES if name in asked}
    stored.sliders[tuner.KIND] = stored.sliders.get(tuner.KIND, {}) | moved
    if "prefer" in asked:
        stored.prefers_far = asked["prefer"] == "far"
    if "feed_id" in asked:
        stored.feed = next((feed for feed in own_feeds(me) if feed.pk == asked["feed_id"]), None)
    stored.save(update_fields=["sliders", "prefers_far", "feed"])
