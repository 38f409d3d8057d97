import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ranking.community import CommunityModel, Saves, learn_community


def learned(index, libraries, liked, terms=None, **options):
    pairs = [(reader, key) for reader, keys in enumerate(libraries) for key in keys]
    saves = Saves([reader for reader, _ in pairs], [key for _, key in pairs])
    terms = np.zeros(len(index), np.float32) if terms is None else terms
    return learn_community(index, saves, terms, liked, **options)


def test_a_paper_saved_with_a_like_by_three_others_is_lifted(sample_index):
    model = learned(sample_index, [[1, 50]] * 3 + [[2, 60]] * 5 + [[7, 70]] * 9, [1, 2])
    assert (model.keys, model.saved_with) == ([50, 60], [1, 2])
    stored = CommunityModel(**json.loads(json.dumps(asdict(model), allow_nan=False)))
    parts = stored.parts(sample_index.keys)
    assert np.flatnonzero(parts).tolist() == [50, 60]
    assert parts[60] > parts[50]
    assert stored.parts(np.array([60, 999])).tolist() == [parts[60], 0]


@pytest.mark.parametrize(
    "libraries",
    [
        [],
        [[1, 50], [1, 50]],
        [[1, 50, 50, 50, 1, 1], [1, 50]],
        [[1, 50], [1, 50], [1], [50]],  # three saved each, but only two the pair
        [[1, 50], [2, 50], [3, 50]] + [[1], [2], [3]] * 2,
        [[1, 9_999]] * 3,  # not in the index
    ],
)
def test_what_fewer_than_three_share_has_no_effect(sample_index, libraries):
    assert learned(sample_index, libraries, [1, 2, 3]) is None


def test_the_owner_is_not_one_of_the_three(sample_index):
    assert learned(sample_index, [[1, 50]] * 3, [1], reader=0) is None
    assert learned(sample_index, [[1, 50]] * 4, [1], reader=0).keys == [50]


def test_a_second_step_follows_shared_pairs_but_not_through_a_dislike(sample_index):
    libraries = [[1, 50]] * 3 + [[50, 60]] * 3
    assert learned(sample_index, libraries, [1]).saved_with == [1, None]
    assert learned(sample_index, libraries, [1], disliked=[50]) is None


def test_popularity_lifts_only_papers_that_match_the_feed(sample_index):
    terms = np.zeros(len(sample_index), np.float32)
    terms[[50, 51]] = 1
    assert learned(sample_index, [[50]] * 3 + [[51]] * 2 + [[60]] * 9, [1], terms).keys == [50]


@settings(max_examples=40)
@given(
    st.lists(st.sets(st.integers(0, 7), min_size=1), min_size=3, max_size=12),
    st.sets(st.integers(0, 7), min_size=1),
)
def test_a_paper_that_two_readers_saved_leaves_no_trace(sample_index, libraries, liked):
    terms = np.linspace(1, 0, len(sample_index), dtype=np.float32)
    with_rare = [keys | {20, 21} for keys in libraries[:2]] + libraries[2:]
    one, other = (
        learned(sample_index, each, [*liked, 20], terms) for each in (libraries, with_rare)
    )
    assert one == other
