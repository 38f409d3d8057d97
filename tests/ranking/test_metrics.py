import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from ranking.metrics import ndcg, paired_ratio


@pytest.mark.parametrize("relevant_count", [1, 5, 40])
def test_ndcg_agrees_with_scikit_learn(relevant_count):
    random = np.random.default_rng(relevant_count)
    relevant = random.choice(60, relevant_count, replace=False)
    truth = np.isin(np.arange(60), relevant)
    scores = random.random(60) + truth / 2
    assert ndcg(np.argsort(-scores), relevant) == pytest.approx(ndcg_score([truth], [scores], k=20))


def test_ndcg_of_nothing_is_zero():
    assert ndcg([], [1]) == ndcg([1], []) == 0


def test_the_interval_is_paired():
    theirs = np.random.default_rng(0).random(30)
    assert paired_ratio(1.5 * theirs, theirs) == pytest.approx((1.5, 1.5, 1.5))
    estimate, low, high = paired_ratio(theirs[::-1], theirs)
    assert low < 0.9 < estimate < 1.1 < high
