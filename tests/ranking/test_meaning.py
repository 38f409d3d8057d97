import json
from dataclasses import asdict

import numpy as np
import pytest

from papers.samples import TOPICS
from ranking import meaning
from ranking.blending import best_rows
from ranking.embeddings import Embeddings
from ranking.learning import learn
from ranking.scoring import Scorer

ROBOTS, PROTEINS = TOPICS["robot grasping"], TOPICS["protein design"]


@pytest.fixture
def store(sample_index, tmp_path):
    """Made-up embeddings that know each paper's topic, and whether its key is even."""
    keys = sample_index.keys
    noise = np.random.default_rng(0).normal(0, 0.1, (len(keys), 8))
    vectors = np.c_[np.eye(len(TOPICS))[keys // 30], np.eye(2)[keys % 2], noise]
    store = Embeddings(tmp_path / "embeddings")
    store.write(keys, vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    return store


def learned(index, store, liked):
    vectors = index.vectors_at(liked)
    terms = Scorer(index, learn(index, vectors, index.vectors_at([]))).blend.parts["terms"]
    return meaning.learn_meaning(index, store, terms, list(liked), vectors["terms"]), terms


def page(index, store, liked, count=20):
    model, terms = learned(index, store, liked)
    scores = terms + model.scale / 2 * model.parts(store, index.keys, terms)
    scores[list(liked)] = -np.inf
    return best_rows(scores, count)


def test_meaning_finds_what_terms_cannot_see(sample_index, store):
    for parity in (0, 1):
        rows = page(sample_index, store, ROBOTS[parity:8:2], 10)
        assert set(rows) <= set(ROBOTS)
        assert np.count_nonzero(rows % 2 == parity) >= 7


def test_a_second_topic_is_not_pushed_out(sample_index, store):
    assert np.isin(page(sample_index, store, [*ROBOTS[:3], PROTEINS[0]]), PROTEINS).sum() >= 3


def test_a_paper_that_is_not_embedded_gets_what_the_embedded_get_on_average(sample_index, store):
    waiting = sample_index.keys[::7]
    store.forget(waiting)
    model, terms = learned(sample_index, store, ROBOTS[:4])
    parts = model.parts(store, sample_index.keys, terms)
    assert not parts[waiting].any()
    parts[ROBOTS[:4]] = 0
    assert parts.std() > 0.01
    assert parts.mean() == pytest.approx(0, abs=1e-5)


def test_a_part_depends_on_the_stored_model_and_its_paper_alone(sample_index, store):
    model, terms = learned(sample_index, store, ROBOTS[:4])
    together = model.parts(store, sample_index.keys, terms)
    stored = meaning.MeaningModel(**json.loads(json.dumps(asdict(model), allow_nan=False)))
    store.forget(ROBOTS[:20])
    alone = [stored.parts(store, [key], terms[[key]])[0] for key in ROBOTS[20:]]
    assert alone == pytest.approx(together[ROBOTS[20:]], abs=1e-6)
    assert (
        learned(sample_index, store, [25, 3, 9])[0] == learned(sample_index, store, [9, 25, 3])[0]
    )


def test_at_its_highest_slider_meaning_still_prefers_the_higher_term_score(sample_index, store):
    for rows in TOPICS.values():
        model, _ = learned(sample_index, store, rows[:4])
        assert 0 <= model.scale * model.slope <= 1 + 1e-9


def test_only_the_best_papers_are_compared(sample_index, store, monkeypatch):
    monkeypatch.setattr(meaning, "COMPARED", 40)
    model, terms = learned(sample_index, store, ROBOTS[:4])
    assert np.count_nonzero(model.parts(store, sample_index.keys, terms)) == 40


@pytest.mark.parametrize("waiting", [range(360), range(4), range(4, 360)])
def test_there_is_no_model_until_a_like_and_some_papers_are_embedded(sample_index, store, waiting):
    store.forget(list(waiting))
    assert learned(sample_index, store, range(4))[0] is None


def test_the_closest_like_is_named(store):
    liked = [ROBOTS[0], PROTEINS[0], 9_999]
    store.forget([ROBOTS[6]])
    keys = [PROTEINS[5], ROBOTS[5], ROBOTS[6]]
    assert meaning.closest_likes(store, keys, liked) == [PROTEINS[0], ROBOTS[0], None]
    assert meaning.closest_likes(store, keys, []) == [None] * 3


def test_likes_are_embedded_before_the_best_papers(sample_index):
    wanted = meaning.candidates(sample_index, -np.arange(360.0), [9_999, 1])
    assert wanted[:4] == [9_999, 1, 0, 2]
