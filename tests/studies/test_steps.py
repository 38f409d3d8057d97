import pytest
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import ApiToken
from feeds.models import Feed, Rating
from feeds.rankings import Ranking
from papers import generations
from papers.indexing import update_index
from papers.models import Paper
from papers.records import Record
from studies.middleware import OWN_ROUTES, ParticipantMiddleware
from studies.models import Answer, Candidate, Event
from studies.steps.curating import term_moves
from tests.fixtures.studies import at, change, joined, measures, only_condition, pass_time


def route_names(resolver, prefix=""):
    for entry in resolver.url_patterns:
        if isinstance(entry, URLResolver):
            yield from route_names(entry, prefix + (f"{entry.namespace}:" * bool(entry.namespace)))
        else:
            yield prefix + str(entry.name)


def test_every_route_of_the_site_is_denied_unless_the_step_allows_it(exploratory, rf):
    _, step = at(exploratory, "local", "curate")
    reached = set()
    for name in route_names(get_resolver()):
        request = rf.get("/")
        request.study_step, request.resolver_match = step, type("Match", (), {"view_name": name})
        if ParticipantMiddleware(None).process_view(request, None, (), {}) is None:
            reached.add(name)
    allowed = ["feed", "why", "rate", "annotate", "refresh", "undo-refresh", "undo-all", "bookmark"]
    assert reached - OWN_ROUTES == {f"feeds:{name}" for name in allowed}


def test_a_participant_gets_no_api_account_or_admin(exploratory):
    script, step = at(exploratory, "both", "curate")
    client = script.client
    assert client.get(f"/api/v1/feeds/{step.feed.pk}/papers/").status_code == 403
    assert client.post("/account/tokens/", {"name": "mine"}).url == step.url
    assert client.get("/admin/").url == step.url
    assert not ApiToken.objects.exists()


@pytest.mark.parametrize("condition", ["local", "global"])
def test_what_a_condition_hides_is_in_no_answer(exploratory, condition):
    script, step = at(exploratory, condition, "curate")
    ranking, base, client = Ranking(step.feed), step.feed.get_absolute_url(), script.client
    paper = ranking.page(1)[1][0].paper
    page = client.get(base, {"why": "all"}).content.decode()
    why = client.get(f"{base}why/{paper.pk}/", headers={"HX-Request": "true"})
    terms = client.get(f"{base}terms/", {"among": paper.pk}, headers={"HX-Request": "true"})
    assert "stacked-bar" not in page
    if condition == "local":
        assert (why.status_code, terms.status_code) == (200, 403)
        assert 'id="sidebar"' not in page and "Feed Explanation" not in page
    else:
        assert (why.status_code, terms.status_code) == (403, 200)
        assert "<mark>" not in page and "Paper Explanation" not in page
        assert b"placed" not in terms.content


def test_an_earlier_conditions_feed_is_out_of_reach(exploratory):
    change(exploratory, "arms", "together", conditions=["local", "global"])
    script = joined(exploratory)
    first = script.go_on("curate")
    script.go_on("survey")
    assert script.client.get(first.feed.get_absolute_url()).status_code == 302
    assert script.go_on("curate").feed != first.feed
    assert script.client.get(first.feed.get_absolute_url()).status_code == 404


def test_no_step_is_skipped_or_answered_twice(exploratory):
    script, topics = joined(exploratory), {"topic-a": "bees", "topic-b": "ants"}
    assert script.client.post("/study/step/5/").url == "/study/step/1/"
    assert script.client.post("/study/step/1/", {"topic-a": "bees"}).status_code == 400
    for _ in range(2):
        assert script.client.post("/study/step/1/", topics).url == "/study/step/2/"
    assert script.client.post("/study/step/2/").url == "/study/step/2/"  # it was never shown
    assert Answer.objects.count() == 2


def test_a_feed_needs_four_seeds_and_a_name_and_uses_terms_alone(exploratory):
    script, step = at(exploratory, "both", "seeds")
    for paper in (1, 2, 3):
        script.send("post", "/feeds/seeds/", {"paper": paper, "picked": "1"})
    assert b"Pick 4 seeds; you have 3." in script.client.post(step.url, {"name": "A"}).content
    script.send("post", "/feeds/seeds/", {"paper": 4, "picked": "1"})
    assert b"Give the feed a name." in script.client.post(step.url, {"name": " "}).content
    script.send("post", step.url, {"name": "A"})
    assert Ranking(Feed.objects.get()).scorer.blend.parts.keys() == {"terms"}


@pytest.mark.parametrize(
    ("condition", "special"),
    [("local", {"local-use", "Q8"}), ("global", {"global-use"})],
)
def test_questions_are_asked_where_they_make_sense(exploratory, condition, special):
    _, step = at(exploratory, condition, "survey")
    assert step.form().fields.keys() == {"remarks", *(f"Q{n}" for n in range(8)), *special}


def test_the_server_ends_the_task_at_its_limit(exploratory):
    script, step = at(exploratory, "both", "curate")
    pass_time(minutes=16)
    late = script.client.post(
        reverse("feeds:rate", args=[step.feed.pk]), {"paper": 300, "rating": "like"}, follow=True
    )
    assert b"About the feed that you just used" in late.content
    assert not Rating.objects.filter(paper=300).exclude(value="seed").exists()
    assert measures() == {"LFM2": 0, "curate-seconds": 900}


def test_actions_are_logged_once_in_order_with_what_was_on_screen(exploratory):
    script, step = at(exploratory, "global", "curate")
    base, ranking = step.feed.get_absolute_url(), Ranking(step.feed)
    terms = ranking.standings().top()
    for term, act in [(terms[0], "minus"), (terms[0], "minus"), (terms[-1], "plus")]:
        script.send("post", f"{base}annotate/", {"term": term, "source": "terms", "act": act})
    script.send("post", f"{base}refresh/")
    script.send("post", step.url)
    events = Event.objects.filter(position=step.participant.position).order_by("id")
    assert [event.action for event in events] == [
        "step_started", "feed_shown", *["term_annotated"] * 3, "refreshed", "feed_shown",
        "step_finished",
    ]  # fmt: skip
    assert [event.time for event in events] == sorted(event.time for event in events)
    shown = [{"id": item.paper.pk, "rank": item.rank} for item in ranking.page(25)[1]]
    assert (events[1].details["papers"], events[1].details["terms"]) == (shown, terms)
    assert (measures()["LFM1"], measures()["LFM2"]) == (0.5, 2)


def test_only_terms_left_changed_count_as_annotated():
    clicks = [
        ("bound", "plus", 10, 10),
        ("back", "plus", 6, 5),
        ("back", "minus", 5, 5),
        ("reset", "minus", 4, 5),
        ("reset", "reset", 3, 3),
        ("retrained", "minus", 7, 8),
        ("retrained", "minus", 6, 2),
    ]
    names = ("term", "act", "rating", "learned")
    assert term_moves(dict(zip(names, click, strict=True)) for click in clicks) == [-2]


def test_changes_to_the_live_papers_do_not_reach_an_open_study(
    exploratory, add_papers, monkeypatch
):
    script, step = at(exploratory, "both", "curate")
    base, seeds = step.feed.get_absolute_url(), step.feed.revision.liked
    before = [article.text_content() for article in script.page.xpath("//article")]
    first, second = (item.paper for item in Ranking(step.feed).page(2)[1])
    Paper.objects.filter(pk__in=[first.pk, seeds[0]]).delete()
    edited = Paper.objects.get(pk=second.pk)
    edited.title = "Rewritten"
    edited.save()
    add_papers([Record(title=f"More on {first.title}", abstract=first.abstract)])
    monkeypatch.setattr(generations, "KEEP_SECONDS", -60)
    update_index(full=True)
    assert [each.text_content() for each in script.send("get", base).xpath("//article")] == before
    script.send("get", f"{base}why/{first.pk}/")
    script.send("post", "/saved/bookmark/", {"paper": first.pk, "saved": "1"})
    script.send("post", f"{base}rate/", {"paper": first.pk, "rating": "like"})
    script.send("post", f"{base}refresh/")
    assert Feed.objects.get().revision.liked == sorted([*seeds, first.pk])
    assert script.go_on().participant.finished


def test_controlled_tasks_draw_from_the_pools_in_random_order(controlled):
    only_condition(controlled, "both")
    orders = set()
    for number in range(6):
        script = joined(controlled, number)
        step = script.go_on("false_positives")
        pool = Candidate.objects.filter(feed__topic=step.step.topic_key)
        six = [pool.get(paper_id=key) for key in step.drawn]
        assert script.page.xpath("//article/@id") == [f"paper-{key}" for key in step.drawn]
        three = [pool.get(paper_id=key) for key in script.go_on("false_negatives").drawn]
        assert sorted(each.pool for each in six) == ["fp"] * 3 + ["tp"] * 3
        assert any(each.covers_topic for each in six)
        assert sorted(each.pool for each in three) == ["fn", "tp", "tp"]
        assert not {*six} & {*three}
        orders.add(tuple(each.pool for each in six))
    assert len(orders) > 2


def test_a_controlled_task_sends_no_ranking_and_takes_no_feedback(controlled):
    script, step = at(controlled, "both", "false_positives")
    base, client, paper = step.feed.get_absolute_url(), script.client, next(iter(step.drawn))
    page = client.get(step.url).content.decode().lower()
    assert not any(word in page for word in ("stacked-bar", "data-rank", '"tp"', '"fp"'))
    assert client.get(base).url == step.url
    other = Candidate.objects.exclude(paper_id__in=step.drawn).first().paper_id
    assert client.get(f"{base}why/{other}/").status_code == 404
    why = script.send("get", f"{base}why/{paper}/")
    frozen = Candidate.objects.get(feed__topic=step.step.topic_key, paper_id=paper).terms
    assert len(why.xpath("//li")) == len(frozen) > 0
    assert client.post(f"{base}rate/", {"paper": paper, "rating": "like"}).status_code == 204
    assert not Rating.objects.exists()
    assert Event.objects.last().details == {"button": "rate", "paper": str(paper), "rating": "like"}


@pytest.mark.parametrize(("places", "m2"), [(["tp", "tp", "fn"], 1), (["tp", "fn", "tp"], 0)])
def test_m1_and_m2(controlled, places, m2):
    script, step = at(controlled, "local", "false_positives")
    answers = {f"relevant-{key}": "yes" for key in step.drawn}
    answers |= {f"confidence-{k}": 7 if p["pool"] == "tp" else 2 for k, p in step.drawn.items()}
    script.send("post", step.url, answers)
    assert measures()["M1"] == 3 * 7 - 3 * 2
    step = script.step
    script.send("post", step.url, {f"place-{key}": 3 for key in step.drawn}, status=400)
    keys = {pool: [k for k, p in step.drawn.items() if p["pool"] == pool] for pool in places}
    script.send("post", step.url, {f"place-{keys[p].pop()}": n for n, p in enumerate(places, 1)})
    assert measures()["M2"] == m2


@pytest.mark.parametrize(("late", "kept"), [(2, {"M1": 5}), (60, {})])
def test_answers_given_as_time_runs_out_are_kept_and_late_ones_are_not(controlled, late, kept):
    change(controlled, "steps", "false-positives", minutes=1)
    script, step = at(controlled, "global", "false_positives")
    key = next(key for key, paper in step.drawn.items() if paper["pool"] == "fp")
    pass_time(seconds=60 + late)
    script.send("post", step.url, {f"relevant-{key}": "no", f"confidence-{key}": 5})
    assert measures() == {**kept, "false-positives-seconds": 60}


def test_a_condition_sets_sources_diversity_and_feedback(exploratory):
    settings = {"sources": ["terms", "categories"], "gamma": None, "feedback": False}
    change(exploratory, "conditions", "local", **settings)
    script, step = at(exploratory, "local", "curate")
    ranking, base = Ranking(step.feed), step.feed.get_absolute_url()
    assert ranking.scorer.blend.parts.keys() == {"terms", "categories"}
    script.send("get", base, {"why": "all"})
    papers = [item.paper for item in ranking.page(25)[1]]
    top_terms = [[term.name for term in terms] for terms in ranking.why(papers, float("inf"))]
    shown = Event.objects.last().details["paper_terms"]
    assert [shown[str(paper.pk)] for paper in papers] == top_terms
    script.send("post", f"{base}rate/", {"paper": papers[0].pk, "rating": "like"})
    assert not Rating.objects.filter(value="like").exists()


def test_a_slider_question_is_a_measure(controlled):
    change(controlled, "questions", "Q9", answer="slider")
    script, step = at(controlled, "both", "survey")
    script.send("post", step.url, {"Q9": 101}, status=400)
    script.send("post", step.url, {"Q9": 73})
    assert measures()["Q9"] == 73


def test_a_seed_too_many_is_refused(exploratory):
    script, _ = at(exploratory, "both", "seeds")
    clicks = [(1, "1"), (2, "1"), (3, "1"), (4, "1"), (5, "1"), (4, "1"), (1, ""), (5, "1")]
    answers = [script.client.post("/feeds/seeds/", {"paper": k, "picked": p}) for k, p in clicks]
    assert [each.status_code for each in answers] == [200] * 4 + [400] + [200] * 3
    assert script.step.participant.session["seeds"] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    ("study", "kind"),
    [("exploratory", "curate"), ("exploratory", "survey"), ("controlled", "false_positives")],
)
def test_a_step_survives_a_missing_feed(request, study, kind):
    script, _ = at(request.getfixturevalue(study), "both", kind)
    old = Feed.objects.get()
    address, seeds = old.get_absolute_url(), old.revisions.get(number=1).liked
    old.delete()
    script.page = script.send("get", address)
    assert script.go_on().participant.finished
    assert Feed.objects.get().revisions.get(number=1).liked == seeds
    assert Event.objects.filter(action="feed_remade").count() == 1


def test_finishing_applies_what_is_waiting(exploratory):
    script, step = at(exploratory, "both", "curate")
    first = Ranking(step.feed).page(1)[1][0].paper.pk
    script.send("post", f"/feeds/{step.feed.pk}/rate/", {"paper": first, "rating": "dislike"})
    script.page = script.send("post", step.url)
    assert first not in script.go_on(until="judge_top").notes["top"]
    assert Event.objects.filter(action="pending_applied").count() == 1
