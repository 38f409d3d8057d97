import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from ranking import clustering
from ranking.clustering import find_topics


def planted(sizes):
    """Each paper has 8 of its topic's 40 terms, and 8 of the 400 that all topics use."""
    random = np.random.default_rng(1)
    matrix = np.zeros((sum(sizes), 400 + 40 * len(sizes)), np.float32)
    for row, topic in zip(matrix, np.repeat(range(len(sizes)), sizes), strict=True):
        row[random.choice(400, 8)] = row[400 + 40 * topic + random.choice(40, 8)] = 1
    return csr_array(matrix)


@pytest.mark.parametrize("sizes", [[60], [40, 25], [300, 60, 20, 12]])
def test_planted_topics_are_found(sizes, monkeypatch):
    monkeypatch.setattr(clustering, "SAMPLE_SIZE", 250)
    expected = np.split(np.arange(sum(sizes)), np.cumsum(sizes)[:-1])
    assert [sorted(rows) for rows in find_topics(planted(sizes))] == list(map(list, expected))


def test_the_reader_can_ask_for_fewer_or_more():
    assert [len(find_topics(planted([40, 30, 20]), count)) for count in (1, 2, 4)] == [1, 2, 4]


@settings(max_examples=60)
@given(
    st.lists(st.lists(st.booleans(), min_size=6, max_size=6), max_size=40),
    st.none() | st.integers(1, 12),
)
def test_every_paper_with_a_term_is_in_one_topic(rows, count):
    topics = find_topics(csr_array(np.array(rows, np.float32).reshape(-1, 6)), count)
    assert all(map(len, topics))
    assert sorted(row for topic in topics for row in topic) == [
        n for n, r in enumerate(rows) if any(r)
    ]
