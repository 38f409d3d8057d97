"""The reading-list benchmark's protocol, on the sample's topics as made-up lists."""

import json

import numpy as np
import pytest

from benchmarks.quality.cases.lists import read_lists
from benchmarks.quality.cases.peers import Peers
from benchmarks.quality.cases.ranker import Feed
from benchmarks.quality.cases.reader import change_terms, rate_top
from benchmarks.quality.cases.scenarios import Scenarios
from benchmarks.quality.reading_lists import TABLES
from benchmarks.tools.baseline import Baseline
from papers.samples import TOPICS
from tests.fixtures.ranking import SAMPLE_DOCUMENTS

IDS = [f"{2501 + row // 50}.{row:05}" for row in range(len(SAMPLE_DOCUMENTS))]


@pytest.fixture
def lists(tmp_path):
    file = tmp_path / "lists.jsonl"
    entries = [
        {"repo": name, "section": None, "papers": [IDS[row] for row in rows[::2]]}
        for name, rows in TOPICS.items()
    ]
    file.write_text("\n".join(map(json.dumps, entries)))
    return read_lists(file, IDS)


def test_a_lists_window_is_its_whole_months(lists):
    assert [each.window for each in lists[:3]] == [range(50), range(100), range(50, 100)]


def test_the_reader_rates_ten_papers_and_changes_five_terms(sample_index, lists):
    wanted = lists[3]
    feed = rate_top(Feed(sample_index, wanted.papers[:4]), wanted)
    assert len({*feed.liked, *feed.disliked}) == 14
    assert np.isin(feed.liked, wanted.papers).all()
    assert not np.isin(feed.disliked, wanted.papers).any()
    assert len(change_terms(feed, wanted.papers[:7])) == 5


@pytest.mark.parametrize("table", ["seeds", "dislikes", "library", "topics", "reader"])
def test_every_method_finds_a_planted_list_and_the_cache_changes_nothing(
    sample_index, lists, tmp_path, table
):
    case = lists[3], next(lists[3].shuffles(1))
    fresh, cached = (
        TABLES[table].scenario(Scenarios(sample_index, Peers(build, tmp_path), None, lists), *case)
        for build in (lambda: Baseline.build(SAMPLE_DOCUMENTS), pytest.fail)
    )
    assert fresh == cached
    assert all(0.2 < value <= 1 for value in fresh.values())
