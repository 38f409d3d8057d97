from collections import Counter

from papers.samples import TOPICS, sample_records


def test_every_sample_paper_is_different():
    records = sample_records()
    assert len({record.title for record in records}) == 360
    assert len({record.abstract for record in records}) == 360
    assert all(4 <= record.abstract.count(".") <= 6 for record in records)


def test_samples_cannot_be_taken_for_real_papers():
    assert not any(record.arxiv_id or record.doi or record.url for record in sample_records())


def test_each_author_has_a_small_body_of_work():
    papers = Counter(name for record in sample_records() for name in record.authors)
    assert min(papers.values()) >= 3
    assert max(papers.values()) <= 15
    assert not all(name.isascii() for name in papers)


def test_topics_point_at_their_own_papers():
    records = sample_records()
    assert sorted(i for positions in TOPICS.values() for i in positions) == list(range(360))
    assert {records[i].categories[0] for i in TOPICS["robot grasping"]} == {"cs.RO"}
