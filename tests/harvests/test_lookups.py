from dataclasses import replace

import pytest

from harvests.lookups import look_up
from harvests.sources.http import ServiceError
from papers.records import Record
from papers.samples import sample_records
from tests.stand_ins.arxiv import feed
from tests.stand_ins.server import Reply

SAMPLES = sample_records()


def add_works(services, dois):
    for record, doi in zip(SAMPLES, dois, strict=False):
        services.openalex.add(replace(record, doi=doi))


def test_known_ids_give_their_records_and_unknown_ones_nothing(services):
    preprint = services.arxiv.add(replace(SAMPLES[0], categories=("cs.SI", "cs.CY"), version=2))
    article = services.openalex.add(replace(SAMPLES[1], doi="10.5555/one", categories=()))
    found = look_up(["2412.00001", preprint.arxiv_id], ["10.5555/none", "10.5555/one"])
    assert found == [preprint, article]


def test_many_arxiv_ids_take_few_requests(services):
    ids = [services.arxiv.add(record).arxiv_id for record in SAMPLES[:250]]
    assert [record.arxiv_id for record in look_up(ids + ids)] == ids
    assert len(services.arxiv.requests) == 3


def test_short_and_empty_pages_lose_no_paper(services):
    ids = [services.arxiv.add(record).arxiv_id for record in SAMPLES[:7]]
    services.arxiv.page_size = 3
    services.arxiv.then(None, Reply(feed("", 7)))
    assert [record.arxiv_id for record in look_up(ids)] == ids


def test_an_id_that_arxiv_cannot_read_does_not_spoil_the_others(services):
    paper = services.arxiv.add(SAMPLES[0])
    assert look_up(["2501.0001", paper.arxiv_id, "0801.00001"]) == [paper]
    assert look_up(["2501.0001"]) == []


def test_long_dois_are_split_to_keep_the_address_short(services):
    dois = [f"10.5555/{'(long)' * 15}{number}" for number in range(120)]
    add_works(services, dois)
    assert sorted(record.doi for record in look_up(dois=dois)) == sorted(dois)
    assert len(services.openalex.requests) < 10


@pytest.mark.parametrize("odd", ["10.5555/a,b", "10.5555/1<2::aid>3.0;2-#", "10.5555/c++?%20"])
def test_a_doi_with_signs_of_the_query_language_stays_text(services, odd):
    dois = [odd, "10.5555/x", "10.5555/y"]
    add_works(services, dois)
    assert {record.doi for record in look_up(dois=dois)} == set(dois)


def test_dois_are_still_found_when_the_budget_is_spent(services):
    dois = ["10.5555/x", "10.5555/y"]
    add_works(services, dois)
    services.openalex.credits = 0
    assert [record.doi for record in look_up(dois=dois)] == dois


def test_a_failure_keeps_what_was_found(services):
    ids = [services.arxiv.add(record).arxiv_id for record in SAMPLES[:101]]
    services.openalex.add(Record(title="An article", doi="10.5555/x"))
    services.arxiv.then(None, Reply("Rate exceeded", 429, {"Retry-After": 3600}))
    with pytest.raises(ServiceError) as raised:
        look_up(ids, ["10.5555/x"])
    assert len(raised.value.records) == 101
    assert raised.value.records[-1].title == "An article"
    assert raised.value.retry_at


def test_offline_nothing_is_looked_up(services, settings):
    paper = services.arxiv.add(SAMPLES[0])
    settings.OFFLINE = True
    assert look_up([paper.arxiv_id], ["10.5555/x"]) == []
    assert not services.arxiv.requests + services.openalex.requests
