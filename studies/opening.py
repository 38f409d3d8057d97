"""Why a study cannot open yet, and opening it."""

from django.db import transaction
from django.utils import timezone

from common.errors import Refusal
from feeds.rankings import corpus_of
from studies import labelling, lifecycle
from studies.advisor_task.step import thin_fields
from studies.design.checks import design_problems
from studies.enrolment import locked
from studies.models import Study
from studies.preset_feeds import recipes


def obstacles(study: Study) -> list[str]:
    """Those of the first stage that has any: design, papers, preset feeds, labels, pools."""
    if problems := design_problems(study.design):
        return problems
    try:
        wanted = recipes(study.design)
        if not len(corpus_of(study.generation).index):
            return [lifecycle.NO_PAPERS]
        if not study.opened and (thin := thin_fields(study)):
            return thin
    except Refusal as refusal:
        return [str(refusal)]
    feeds = list(study.preset_feeds.all())
    if wanted != {feed.topic: feed.recipe for feed in feeds}:
        state = "no longer match the design" if feeds else "have not been made"
        return [f"The preset feeds {state}. Press “Make the preset feeds”."]
    if not feeds or study.opened:  # once open, the pools are fixed and labellers may leave
        return []
    return list(labelling.labelling_problems(study)) or [
        problem for feed in feeds for problem in labelling.pool_problems(feed)
    ]


@transaction.atomic
def open_study(study: Study) -> Study:
    study = locked(study)
    if problems := obstacles(study):
        raise Refusal(f"The study cannot open. {' '.join(problems)}")
    if study.state == Study.State.DRAFT:
        lifecycle.freeze(study)
        study.opened = timezone.now()
    study.state = Study.State.OPEN
    study.save(update_fields=["state", "opened"])
    return study
