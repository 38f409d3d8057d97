"""Editing a draft, freezing its papers, and taking a study back to draft."""

from copy import deepcopy
from dataclasses import replace

from django.db import transaction

from common.errors import Refusal
from feeds.rankings import corpus_of
from papers.corpus import Corpus, current_corpus
from ranking.learning import DEFAULT_SLIDERS
from studies import preset_feeds
from studies.design.checks import design_problems
from studies.design.document import Design, Part
from studies.enrolment import locked
from studies.models import Participant, Study

NO_PAPERS = "This installation has no papers yet."


def has_data(study: Study) -> bool:
    return study.participants.exclude(kind=Participant.Kind.PREVIEW).exists()


def editable(study: Study) -> Study:
    """Locks a draft for a change, and ends its previews, whose plans the change may break."""
    study = locked(study)
    if has_data(study):
        raise Refusal("The design is locked, since the study has data. Make a copy to change it.")
    if study.state != Study.State.DRAFT:
        raise Refusal("Take the study back to draft to change its design or its pools.")
    study.participants.all().delete()
    return study


@transaction.atomic
def set_part(study: Study, section: str, key: str, part: Part | None) -> None:
    """Adds or replaces one part of the design. None removes it."""
    study = editable(study)
    design: Design = deepcopy(study.design)
    if section == "analysis":
        design = replace(design, analysis=part or {})
    elif part is None:
        getattr(design, section).pop(key, None)
    else:
        getattr(design, section)[key] = part
    study.design_json = design.to_json()
    study.save(update_fields=["design_json"])


def freeze(study: Study) -> Corpus:
    """Ties a locked study to today's papers and model settings, unless its preset feeds have."""
    if not study.preset_feeds.exists():
        corpus = current_corpus()
        if not len(corpus.index):
            raise Refusal(NO_PAPERS)
        study.generation, study.frozen_sliders = corpus.name, dict(DEFAULT_SLIDERS)
        study.save(update_fields=["generation", "frozen_sliders"])
    return corpus_of(study.generation)


@transaction.atomic
def prepare_feeds(study: Study) -> None:
    """Makes the feeds that are missing or whose recipe has changed. The others keep their marks."""
    study = editable(study)
    if problems := design_problems(study.design):
        raise Refusal(problems[0])
    wanted = preset_feeds.recipes(study.design)
    for feed in study.preset_feeds.all():
        if feed.recipe == wanted.get(feed.topic):
            del wanted[feed.topic]
        else:
            feed.delete()
    corpus, refusals = freeze(study), []
    for topic, recipe in wanted.items():
        try:
            preset_feeds.make_feed(study, corpus, topic, recipe)
        except Refusal as refusal:
            refusals.append(str(refusal))
    if refusals:
        raise Refusal(" ".join(refusals))


@transaction.atomic
def close(study: Study) -> None:
    """Those who have begun can still finish."""
    Study.objects.filter(pk=study.pk, state=Study.State.OPEN).update(state=Study.State.CLOSED)


@transaction.atomic
def back_to_draft(study: Study) -> None:
    study = locked(study)
    if has_data(study):
        raise Refusal("The study has data, so its design stays locked. Make a copy to change it.")
    study.state, study.opened = Study.State.DRAFT, None
    if not study.preset_feeds.exists():
        study.generation, study.frozen_sliders = "", {}
    study.save()
