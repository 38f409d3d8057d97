"""What the steps that show a participant's feed have in common."""

from functools import cached_property
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse

from feeds.lifecycle import create_feed
from feeds.models import Feed
from ranking.scoring import SLIDERS
from ranking.steering import Steering, slider_handles
from studies import log
from studies.models import Study
from studies.steps.base import StepKind

FEEDBACK_ROUTES = {
    f"feeds:{name}"
    for name in ("rate", "annotate", "refresh", "undo-refresh", "undo-all", "bookmark")
}


def steering_for(study: Study, sources: list[str]) -> Steering:
    sliders = study.frozen_sliders or SLIDERS
    chosen = {source: value for source, value in sliders.items() if source in sources}
    return slider_handles(dict.fromkeys(SLIDERS, 0) | chosen)


class FeedStep(StepKind):
    needs_condition = True

    @cached_property
    def feed(self) -> Feed:
        """Made again if it has gone, since the participant could otherwise never go on."""
        feed = Feed.objects.select_related("latest").filter(pk=self.notes["feed"]).first()
        if not feed:
            with transaction.atomic():
                feed = self.make_feed()
                self.notes["feed"] = feed.pk
                self.participant.save(update_fields=["notes"])
                log.record(self.participant, "feed_remade", feed=feed.pk)
        return feed

    def make_feed(self) -> Feed:
        participant = self.participant
        assert participant.user
        return create_feed(
            participant.user,
            self.notes["feed_name"],
            self.notes["seeds"],
            steering=steering_for(participant.study, self.condition["sources"]),
            generation=participant.generation,
        )

    def explanation_routes(self) -> set[str]:
        offered = {"feeds:why": "local_explanations", "feeds:standings": "global_explanation"}
        return {route for route, setting in offered.items() if self.condition[setting]}

    def takes_feedback(self) -> bool:
        return self.condition["feedback"]

    def intercept(self, request: HttpRequest, route: str, **arguments: Any) -> HttpResponse | None:
        # The feed of another condition would be explained by this condition's rules.
        if "feed_id" in arguments and arguments["feed_id"] != self.notes.get("feed"):
            raise Http404
        if route in FEEDBACK_ROUTES and request.method == "POST" and not self.takes_feedback():
            named = [name for name in ("paper", "rating", "term", "act") if name in request.POST]
            values = {name: request.POST[name][:100].replace("\0", "") for name in named}
            log.record(self.participant, "inert_click", button=route.split(":")[1], **values)
            return HttpResponse(status=204)
        return None
