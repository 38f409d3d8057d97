import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.samples import TOPICS
from ranking import term_weights
from ranking.blending import best_rows
from ranking.documents import Document
from ranking.learning import FeedModel, learn
from ranking.scoring import Scorer
from ranking.topics import split_topics
from tests.fixtures.ranking import SAMPLE_DOCUMENTS

ROBOTS, PROTEINS = TOPICS["robot grasping"], TOPICS["protein design"]
HEALTH, POLITICS = TOPICS["health misinformation"], TOPICS["political misinformation"]
some_rows = st.lists(st.integers(0, len(SAMPLE_DOCUMENTS) - 1), unique=True, max_size=90)


def model_of(index, liked, disliked=()):
    return learn(index, index.vectors_at(liked), index.vectors_at(disliked))


def top(index, liked, disliked=(), count=20):
    scores = Scorer(index, model_of(index, liked, disliked)).scores
    scores[[*liked, *disliked]] = -np.inf
    return best_rows(scores, count).tolist()


def how_many(rows, topic):
    return sum(row in topic for row in rows)


@pytest.mark.parametrize("topic", TOPICS)
def test_four_seeds_find_their_topic(sample_index, topic):
    assert how_many(top(sample_index, TOPICS[topic][:4], count=10), TOPICS[topic]) >= 9


@settings(max_examples=40)
@given(some_rows, some_rows, st.randoms(use_true_random=False))
def test_a_model_is_scaled_storable_and_independent_of_order(sample_index, liked, disliked, random):
    disliked = [row for row in disliked if row not in liked]
    model = model_of(sample_index, liked, disliked)
    assert FeedModel(**json.loads(json.dumps(asdict(model), allow_nan=False))) == model
    assert model.scales["terms"] == 1
    for weights in model.weights.values():
        assert all(0 < abs(weight) <= 1 for weight in weights.values())
    if liked:
        assert max(model.weights["terms"].values()) == 1
    random.shuffle(liked)
    random.shuffle(disliked)
    assert model_of(sample_index, liked, disliked) == model


def test_two_topics_are_told_apart_and_one_is_kept_whole(sample_index):
    terms = sample_index.spaces["terms"].by_row
    topics = split_topics(terms[[*ROBOTS[:3], *PROTEINS[:2]]])
    assert sorted(rows.tolist() for rows in topics) == [[0, 1, 2], [3, 4]]
    assert len(split_topics(terms[list(ROBOTS)])) == 1


@pytest.mark.parametrize(("robots", "proteins"), [(2, 2), (3, 1), (1, 3), (12, 4)])
def test_each_topic_has_about_its_share_of_the_page(sample_index, robots, proteins):
    page = top(sample_index, [*ROBOTS[:robots], *PROTEINS[:proteins]])
    assert how_many(page, ROBOTS) == pytest.approx(20 * robots / (robots + proteins), abs=3)
    assert how_many(page, PROTEINS) == pytest.approx(20 * proteins / (robots + proteins), abs=3)


def test_a_stray_among_many_likes_does_not_take_a_share(sample_index):
    assert how_many(top(sample_index, [*ROBOTS[:15], PROTEINS[0]], count=10), ROBOTS) == 10


def test_dislikes_move_a_feed_within_its_field(sample_index):
    liked = [*HEALTH[:3], *POLITICS[:2]]
    disliked = [row for row in top(sample_index, liked) if row in HEALTH][:6]
    before = [row for row in top(sample_index, liked, count=26) if row not in disliked][:20]
    after = top(sample_index, liked, disliked)
    assert how_many(after, POLITICS) > how_many(before, POLITICS)
    assert how_many(after, POLITICS) + how_many(after, HEALTH) >= 18


def test_a_near_miss_does_not_take_the_topic_away(sample_index):
    assert how_many(top(sample_index, ROBOTS[:2], ROBOTS[2:8], count=10), ROBOTS) >= 9


def test_only_dislikes_make_a_weight_negative(sample_index):
    assert min(model_of(sample_index, ROBOTS[:4]).weights["terms"].values()) > 0
    assert model_of(sample_index, ROBOTS[:4], PROTEINS[:4]).weights["terms"]["protein"] < 0
    alone = model_of(sample_index, [], PROTEINS[:4]).weights["terms"].values()
    assert min(alone) == -1 and max(alone) < 0


def test_nearest_papers_supply_terms_that_the_seed_lacks(sample_index):
    space, weights = sample_index.spaces["terms"], model_of(sample_index, ROBOTS[:1]).weights
    own = {space.names[column] for column in space.by_row[[ROBOTS[0]]].indices}
    added = [name for name in weights["terms"] if name not in own][:5]
    assert len(added) == 5
    for name in added:
        assert space.by_row[list(ROBOTS)][:, [space.column(name)]].nnz


def test_a_seed_with_no_known_term_leaves_its_authors_to_rank(sample_index):
    author = SAMPLE_DOCUMENTS[0].authors[0]
    seeds = sample_index.vectorise([Document(0, "Qwxz", authors=[author]), Document(1, "")])
    model = learn(sample_index, seeds, sample_index.vectors_at([]))
    assert model.weights["terms"] == {}
    assert author in SAMPLE_DOCUMENTS[Scorer(sample_index, model).scores.argmax()].authors


@pytest.mark.parametrize("size", [0, 1, 3])
def test_tiny_corpora(index_of, size):
    index = index_of(SAMPLE_DOCUMENTS[::100][:size])
    seeds = index.vectorise(SAMPLE_DOCUMENTS[::100])
    scores = Scorer(index, learn(index, seeds, index.vectorise(SAMPLE_DOCUMENTS[50:51]))).scores
    assert scores.shape == (size,)
    assert (scores > 0).all()


def test_a_large_library_stresses_what_sets_it_apart_from_its_field(sample_index, monkeypatch):
    monkeypatch.setattr(term_weights, "OUTSKIRTS", slice(10, 40))  # the sample's fields are small
    discounted = model_of(sample_index, HEALTH[:20]).weights["terms"]
    monkeypatch.setattr(term_weights, "FIELD_DISCOUNT", 0)
    plain = model_of(sample_index, HEALTH[:20]).weights["terms"]
    assert min(discounted.values()) > 0
    assert (
        discounted["health"] / discounted["misinformation"]
        > plain["health"] / plain["misinformation"]
    )
