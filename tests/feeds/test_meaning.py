"""The meaning source, with a made-up sentence model."""

from dataclasses import replace

import pytest

from feeds.estimates import estimate_with_meaning
from feeds.tasks import embed_papers
from papers import meaning
from papers.samples import sample_records
from whypaper.jobs.queue import run_jobs


@pytest.fixture
def semantic(settings, tiny_model):
    settings.MEANING_MODEL = str(tiny_model)


@pytest.mark.django_db(transaction=True)
def test_meaning_joins_a_feed_once_a_job_has_embedded_it(
    feed_api, feed, semantic, add_papers, monkeypatch
):
    monkeypatch.setattr("ranking.meaning.CANDIDATES", 60)
    monkeypatch.setattr("feeds.embedding._newest_first", lambda: iter([]))
    before = {paper["id"]: paper for paper in feed_api.papers(limit=250)}
    assert embed_papers.call() == "Papers embedded: 60."
    assert embed_papers.call() == "Papers embedded: 0."
    assert feed_api.get()["revision"] == 2

    papers = feed_api.papers(limit=100)
    waiting = meaning.embeddings().missing([paper["id"] for paper in papers])
    for paper in papers:
        assert paper["parts"]["terms"] == before[paper["id"]]["parts"]["terms"]
        assert (paper["parts"]["meaning"] == 0) == (paper["id"] in waiting)
    assert waiting

    closest = max(papers, key=lambda paper: paper["parts"]["meaning"])
    explanation = feed_api.get("explanation/", paper=closest["id"])
    (part,) = [part for part in explanation["contributions"] if part["source"] == "meaning"]
    seeds = [rating["paper"]["title"] for rating in feed_api.get("ratings/")["results"]]
    assert part["term"] in [f"Resembles “{title}”" for title in seeds]
    assert explanation["score"] == pytest.approx(closest["score"], abs=1e-5)

    monkeypatch.setattr("feeds.estimates.SAMPLES_WITH_MEANING", 60)
    assert feed_api.get("estimate/", status=202, paper=closest["id"]) == {"words": None}
    run_jobs(estimate_with_meaning.module_path, worker_id="test")
    assert len(feed_api.get("estimate/", paper=closest["id"])["words"]) == 12


def test_the_newest_papers_come_first_and_a_changed_one_is_embedded_again(
    semantic, add_papers, monkeypatch
):
    records = [replace(r, doi=f"10.1234/{n}") for n, r in enumerate(sample_records()[:6])]
    papers = add_papers(records)
    order, embed = [], meaning.embed
    monkeypatch.setattr(meaning, "embed", lambda keys: order.extend(keys) or embed(keys))

    embed_papers.call()
    assert order == [p.pk for p in sorted(papers, key=lambda p: p.published, reverse=True)]
    papers[0].abstract = "Now about medieval poetry."
    papers[0].save()
    assert embed_papers.call() == "Papers embedded: 1."


def test_papers_that_arrive_during_the_job_are_embedded_once(semantic, add_papers, monkeypatch):
    first, later = sample_records()[:3], [sample_records()[3:6]]
    add_papers(first)
    embed = meaning.embed

    def embed_as_more_arrive(keys):
        if later:
            add_papers(later.pop())
        return embed(keys)

    monkeypatch.setattr(meaning, "embed", embed_as_more_arrive)
    assert embed_papers.call() == "Papers embedded: 6."
    assert embed_papers.call() == "Papers embedded: 0."
