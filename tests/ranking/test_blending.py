import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking.blending import LEFT_OUT, Blend, best_rows, count_listed, rank_among


@given(st.integers(0, 600), st.integers(0, 60), st.integers(1, 50), st.integers(0, 99))
def test_the_best_rows_are_the_start_of_a_full_sort(size, count, distinct_values, seed):
    scores = np.random.default_rng(seed).integers(0, distinct_values, size).astype(np.float32)
    scores[scores == 1] = LEFT_OUT
    listed = [row for row in range(size) if scores[row] > LEFT_OUT]
    ordered = sorted(listed, key=lambda row: (scores[row], row), reverse=True)

    assert best_rows(scores, count).tolist() == ordered[:count]
    assert count_listed(scores) == len(listed)
    for rank, row in enumerate(ordered[:count], 1):
        assert rank_among(scores, scores[row], row) == rank


def test_a_score_is_the_sum_of_slider_times_part():
    parts = {"a": np.array([0.1, 0.5]), "b": np.array([1.0, 0.2]), "off": np.array([9.0, 9.0])}
    blend = Blend(parts, {"a": 10, "b": 3, "off": 0}, 2)

    assert blend.total == pytest.approx([4.0, 5.6])
    assert blend.parts_at(1) == pytest.approx({"a": 5.0, "b": 0.6, "off": 0})
