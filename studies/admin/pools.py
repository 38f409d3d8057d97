"""The experimenter's view of a preset feed: its seeds, its pools and their editing."""

from collections import Counter

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from common.errors import Refusal
from explanations.standings import label_of
from feeds.rankings import corpus_of
from studies import labelling
from studies.admin.pages import go_to, page, show
from studies.models import Pool, Study

CHOICES = {"none": "", **{pool: pool for pool in Pool.values}}


@page("pools/<slug:topic>/")
def pools(request: HttpRequest, study: Study, topic: str) -> HttpResponse:
    feed = get_object_or_404(study.preset_feeds, topic=topic)
    if labelling.marks_left(feed).get(study.owner):
        raise Refusal("You are a labeller: the pools would show you others' marks. Label first.")
    candidates = list(feed.candidates.all())
    if request.method == "POST":
        keys = [each.paper_id for each in candidates]
        # A menu that was left alone sends no pool, since labellers may have filled it meanwhile.
        chosen = {key: request.POST.get(f"pool-{key}", "") for key in keys}
        moved = {key: CHOICES[choice] for key, choice in chosen.items() if choice in CHOICES}
        covering = {key: f"covers-{key}" in request.POST for key in keys}
        labelling.edit_pools(feed, moved, covering)
        messages.success(request, "The pools were saved.")
        return go_to("pools", study, topic)
    corpus, votes = corpus_of(study.generation), labelling.votes(feed)
    papers = corpus.papers(each.paper_id for each in candidates)
    rows = [
        {
            "candidate": each,
            "paper": paper,
            "terms": [label_of(corpus.index.spaces["terms"], name) for name in each.terms],
            "votes": votes[each.pk],
            "yes": sum(votes[each.pk]),
        }
        for each, paper in zip(candidates, papers, strict=True)
    ]
    sizes, needed = Counter(each.pool for each in candidates), labelling.papers_needed(study)
    return show(
        request,
        "pools",
        study.name,
        study=study,
        feed=feed,
        seeds=corpus.papers(feed.seed_ids),
        judged=[row for row, c in zip(rows, candidates, strict=True) if c.zone or c.pool],
        others=[row for row, c in zip(rows, candidates, strict=True) if not (c.zone or c.pool)],
        pools=[(pool, sizes[pool], needed[pool]) for pool in Pool],
        problems=list(labelling.pool_problems(feed)),
    )
