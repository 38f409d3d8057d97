"""Making a controlled study's feeds, on the papers as they are now."""

from itertools import zip_longest
from typing import Any

from common.errors import Refusal
from feeds.learning import learn_model
from feeds.models import Feed, Revision
from feeds.rankings import Ranking
from papers.corpus import Corpus
from papers.lookup import find_papers
from ranking.steering import to_json
from studies.design.document import Design, Part, Step
from studies.models import Candidate, Study
from studies.steps import KINDS
from studies.steps.judging import Judging
from studies.steps.on_feed import steering_for


def judging_steps(design: Design) -> list[Step]:
    steps = (step for arm in design.arms for step in design.example_plan(arm))
    return [step for step in steps if issubclass(KINDS[step.kind], Judging)]


def recipes(design: Design) -> dict[str, Part]:
    """For each topic that needs a preset feed, all of the design that the feed depends on."""
    conditions = [step.condition for step in judging_steps(design)]
    if not conditions:
        return {}
    gammas = {each["gamma"] for each in conditions if each["local_explanations"]} or {None}
    sources = {tuple(sorted(each["sources"])) for each in conditions}
    if len(gammas) > 1 or len(sources) > 1:
        raise Refusal(
            "Conditions that share preset feeds must have the same sources and the same γ, since "
            "each paper has one rank and one frozen explanation."
        )
    shared = {"gamma": gammas.pop(), "sources": list(sources.pop())}
    return {
        key: shared | {name: topic[name] for name in topic if name not in ("label", "description")}
        for key, topic in design.topics.items()
    }


def make_feed(study: Study, corpus: Corpus, topic: str, recipe: Part) -> None:
    label = study.design.topics[topic]["label"]
    seeds = _seeds(corpus, recipe, label)
    stored: dict[str, Any] = {
        "model": learn_model(corpus, study.owner_id, seeds, []),
        "steering_rows": to_json(steering_for(study, recipe["sources"])),
    }
    revision = Revision(liked=seeds, vocabulary_id=corpus.index.vocabulary_id, **stored)
    ranking = Ranking(Feed(), revision, corpus)
    _, listed = ranking.page(recipe["feed_size"])
    top, bottom = recipe["judged_top"], recipe["judged_bottom"]
    if len(listed) < top + bottom:
        raise Refusal(f"“{label}” has {len(listed)} papers, too few to judge {top} and {bottom}.")
    gamma = float("inf") if recipe["gamma"] is None else recipe["gamma"]
    explanations = ranking.why([item.paper for item in listed], gamma)
    zones = ["top"] * top + [""] * (len(listed) - top - bottom) + ["bottom"] * bottom
    feed = study.preset_feeds.create(topic=topic, recipe=recipe, seed_ids=seeds, **stored)
    Candidate.objects.bulk_create(
        Candidate(
            feed=feed,
            paper_id=item.paper.pk,
            rank=item.rank,
            terms=[term.name for term in terms],
            zone=zone,
        )
        for item, terms, zone in zip(listed, explanations, zones, strict=True)
    )


def _seeds(corpus: Corpus, recipe: Part, label: str) -> list[int]:
    count = recipe["seed_count"]
    named = corpus.papers(paper.pk for paper in find_papers(recipe["seeds"], None))
    found = list(named)
    for searches in (recipe["seed_searches"], recipe.get("wider_searches", ())):
        hits = [corpus.search(text, user=None, limit=count).papers for text in searches]
        found += (paper for turn in zip_longest(*hits) for paper in turn if paper)
    seeds = list(dict.fromkeys(paper.pk for paper in found))[: max(count, len(named))]
    if len(seeds) < count:
        raise Refusal(
            f"“{label}” needs {count} seeds, and the papers here give {len(seeds)}. "
            "Edit its seeds or searches under Design, or add papers."
        )
    return seeds
