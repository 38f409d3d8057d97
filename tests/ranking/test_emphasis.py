"""Which of a topic's terms stand highest. The corpus is made up."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from ranking.emphasis import emphasise
from ranking.features import NO_FEATURES
from ranking.spaces import Space, matrix_arrays

PAPERS = 20_000
LIKES, NEIGHBOURS = slice(0, 4), slice(4, 34)


def emphasised(terms, papers=PAPERS):
    """`terms` is {name: (weight, likes that have it, neighbours that do, other papers that do)}."""
    values = np.zeros((papers, len(terms)), np.float32)
    for column, (_, *counts) in enumerate(terms.values()):
        for start, count in zip((0, LIKES.stop, NEIGHBOURS.stop), counts, strict=True):
            values[start : start + count, column] = 1
    arrays = NO_FEATURES.arrays_with({name: name for name in terms})
    space = Space("terms", arrays | matrix_arrays(csr_array(values)) | {"idf": np.ones(len(terms))})
    weights = np.array([weight for weight, *_ in terms.values()])
    found = emphasise(space, weights, space.by_row[LIKES], space.by_row[NEIGHBOURS])
    assert np.linalg.norm(found) == pytest.approx(np.linalg.norm(weights))
    return dict(zip(terms, found, strict=True))


def test_a_widespread_word_falls_below_a_topic_unless_it_leads():
    found = emphasised(
        {"graph": (1.0, 4, 30, 5000), "training": (0.5, 4, 30, 5000), "clique": (0.3, 2, 9, 50)}
    )
    assert found["graph"] > found["clique"] > found["training"] > 0


def test_a_term_of_one_like_needs_the_neighbours():
    found = emphasised(
        {
            "grpo": (0.5, 1, 10, 20),
            "ppo": (0.5, 2, 0, 20),
            "reward model": (0.5, 1, 0, 20),
            "elastomer": (0.5, 1, 0, 20),
            "zorp": (0.5, 1, 0, 20),
        }
    )
    assert found["grpo"] == pytest.approx(found["ppo"])
    assert found["ppo"] > found["reward model"] > found["elastomer"] > found["zorp"] > 0


def test_what_dislikes_count_against_is_not_damped():
    found = emphasised({"clique": (0.5, 4, 30, 50), "training": (-0.5, 0, 0, 5000)})
    assert found["training"] == pytest.approx(-found["clique"])


def test_a_small_corpus_keeps_its_weights():
    terms = {"graph": (1.0, 4, 30, 300), "clique": (0.5, 4, 30, 200), "zorp": (0.4, 1, 0, 0)}
    assert emphasised(terms, papers=400) == {"graph": 1.0, "clique": 0.5, "zorp": 0.4}
