import pytest

from papers.indexing import update_index
from papers.samples import sample_records
from tests.fixtures.corpus import topic_ids


@pytest.mark.parametrize(
    "attempt",
    [
        pytest.param(attempt, marks=pytest.mark.django_db(transaction=attempt > 1))
        for attempt in range(4)
    ],
)
def test_the_sample_is_the_same_in_every_test(sample_corpus, attempt):
    assert [paper.record() for paper in sample_corpus.papers(range(1, 361))] == sample_records()
    found = sample_corpus.search("grasping", user=None, limit=5)
    assert {paper.id for paper in found.papers} & set(topic_ids("robot grasping"))
    assert update_index() is None
