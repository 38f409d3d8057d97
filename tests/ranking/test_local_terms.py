import math
from collections import Counter

import pytest

from ranking.local_terms import local_terms
from ranking.scoring import Contribution


def terms(*values, names="abcdefgh"):
    return [Contribution("terms", n, n, v) for n, v in zip(names, values, strict=False)]


def drawn(candidates, gamma=math.inf, seed=0):
    return [term.name for term in local_terms(candidates, gamma, seed)]


@pytest.mark.parametrize(
    ("values", "count"),
    [
        ((1.0, 0.9, 0.1, 0.1, 0.1, 0.1), 2),
        ((1.0, 0.8, 0.6, 0.1, 0.1, 0.1), 3),
        ((1.0, 0.8, 0.6, 0.4, 0.1, 0.1), 4),
        ((1.0, 0.8, 0.6, 0.4, 0.2, 0.01), 4),
        ((0.5,) * 8, 2),
        ((1.0, 0.001), 2),
        ((1.0, -0.2, -0.5), 1),
        ((), 0),
    ],
)
def test_the_explanation_ends_where_contributions_level_off(values, count):
    assert drawn(terms(*values)) == list("abcd"[:count])
    assert len(drawn(terms(*values), gamma=4)) == count


def test_a_word_is_never_shown_beside_a_phrase_that_has_it():
    candidates = terms(1.0, 0.9, 0.8, 0.7, names=["social", "social media", "media", "rumor"])
    for seed in range(100):
        names = drawn(candidates, gamma=1, seed=seed)
        assert len(names) >= 2
        assert "social media" not in names or not {"social", "media"} & set(names)


def test_terms_are_drawn_in_proportion_to_contribution_to_the_power_gamma():
    # Two of three are shown. With weights 4, 1, 1, "a" is missed with chance 2 x 1/6 x 1/5.
    candidates = terms(1.0, 0.02, 0.02)
    gamma = math.log(4) / math.log(50)
    seen = Counter(name for seed in range(3000) for name in drawn(candidates, gamma, seed))

    assert seen["a"] / 3000 == pytest.approx(14 / 15, abs=0.02)
    assert seen["b"] == pytest.approx(seen["c"], rel=0.1)
