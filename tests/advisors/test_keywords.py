"""Keywords as people type them, and those that are offered."""

from dataclasses import replace

import numpy as np
import pytest

from advisors.finder import Finder
from advisors.keywords import find_keyword
from papers.samples import TOPICS, sample_records
from ranking.people.keywords import repeats
from ranking.people.relating import in_turns
from tests.fixtures.advisors import MUSIC, papers_by, ranked

pytestmark = pytest.mark.usefixtures("sample_corpus")


def suggested(api, typed):
    answer = api.get("/api/v1/advisors/keywords/", {"q": typed}).data
    return [each["keyword"] for each in answer["results"]]


def refusal(api, keyword):
    response = api.post("/api/v1/advisors/rank/", {"keywords": [{"keyword": keyword}]})
    assert response.status_code == 400
    return response.data["detail"]


def test_long_phrases_of_titles_are_suggested(api, add_papers):
    papers = papers_by(["Mo Muse"], MUSIC, 5)
    title = "Zither{0} for Optical Music Recognition (OMR): Leveraging Zither Tuning Tables"
    add_papers([replace(paper, title=title.format(n)) for n, paper in enumerate(papers)])
    for typed in ("optical", "Optical mu", "optical music recognition"):
        assert "optical music recognition" in suggested(api, typed)[:2]
    assert not any("leveraging" in each for each in suggested(api, "leveraging zither"))
    assert ranked(api, "optical music recognition")[0]["name"] == "Mo Muse"


def test_a_slip_is_named_even_if_a_paper_has_it_too(api, add_papers):
    assert "Did you mean “differential privacy”?" in refusal(api, "diferential privacy")
    add_papers(papers_by(["Mo Muse"], f"{MUSIC} It has diferential privacy.", 1))
    assert "Did you mean “differential privacy”?" in refusal(api, "diferential privacy")
    assert suggested(api, "diferential priv")[0] == "differential privacy"


def test_a_rare_phrase_that_is_no_slip_is_kept(api, add_papers):
    add_papers(
        papers_by(["Mo Muse"], MUSIC, 3) + papers_by(["Mo Muse"], f"{MUSIC} Sackbut.", 1, 2025)
    )
    assert ranked(api, "sackbut")[0]["name"] == "Mo Muse"


@pytest.mark.parametrize("words", ["the", "Of the"])
def test_small_words_are_no_keyword(api, words):
    assert "No paper here is about" in refusal(api, words)


def test_a_category_stands_for_its_papers(api):
    own = {sample_records()[position].authors[0] for position in TOPICS["robot grasping"]}
    assert {each["name"] for each in ranked(api, "CS.ro")[:3]} <= own


def test_initials_repeat_their_phrase():
    assert repeats("gnn", "graph neural network")
    assert repeats("reinforcement learning", "rl")
    assert not repeats("rl training", "rl")


def test_each_keyword_of_a_profile_gets_a_recommendation():
    assert in_turns(np.array([[5, 4.9, 4.8, 0], [0, 0, 0, 3.0]])) == [0, 3, 1, 2]
    finder = Finder()
    weights = {find_keyword(finder.atlas, k): w for k, w in (("grasping", 8), ("privacy", 5))}
    together = set(finder.recommended(weights))
    assert all(together & set(finder.recommended({keyword: 1}, 10)) for keyword in weights)
