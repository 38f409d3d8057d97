"""The clients against replies that the real services gave."""

from datetime import date

import pytest

from harvests.lookups import look_up
from harvests.sources import arxiv, openalex, openalex_names
from harvests.sources.http import ServiceError, Setback
from harvests.sources.pages import LostToken
from tests.stand_ins.server import Reply

DAY = date(2026, 10, 19)


@pytest.fixture
def replay(real_data, services):
    def replay(name, status=200):
        stand_in = services.openalex if name.startswith("openalex") else services.arxiv
        body = (real_data / "replies" / name).read_text(encoding="utf-8")
        stand_in.then(Reply(body, status))
        return body

    return replay


def test_oai_pages(replay, services):
    replay("arxiv-oai/2026_listrecords_raw_with_token.xml")
    page = arxiv.list_records("cs:cs:LG", DAY)
    paper = page.records[0]
    assert (paper.arxiv_id, paper.version, paper.published) == ("2107.07455", 3, date(2021, 7, 15))
    assert paper.authors[:2] == ("Andrey Malinin", "Neil Band")
    assert paper.categories == ("cs.LG", "cs.AI", "stat.ML")
    assert (len(page.records), page.listed, page.reached) == (2, date(2026, 10, 25), DAY)

    replay("arxiv-oai/2026_listrecords_raw_last_page.xml")
    last = arxiv.list_records("cs:cs:LG", DAY, page.token)
    assert services.arxiv.requests[1].params["resumptionToken"].endswith("%253ALG%26skip%3D44")
    assert last.records
    assert not last.token


def test_no_beginning_of_a_page_passes_for_a_page(replay):
    body = replay("arxiv-oai/2026_listrecords_raw_with_token.xml").strip().encode()
    for length in range(0, len(body), 7):
        with pytest.raises(Setback):
            arxiv.parse_listing(body[:length])


def test_oai_errors(replay):
    replay("arxiv-oai/2026_error_norecordsmatch.xml")
    assert arxiv.list_records("cs", DAY).listed == date(2026, 10, 25)
    replay("arxiv-oai/2026_error_badresumptiontoken.xml")
    with pytest.raises(LostToken):
        arxiv.list_records("cs", DAY, "old")


def test_query_api(replay):
    replay("arxiv-atom/error_400.xml", 400)
    replay("arxiv-atom/id_old_versioned.xml")
    (paper,) = look_up(["abc", "quant-ph/0201082"])
    assert (paper.arxiv_id, paper.authors) == ("quant-ph/0201082", ("Stephen Blaha",))
    assert (paper.published, paper.categories) == (date(2002, 1, 18), ("quant-ph", "cs.PL"))
    assert paper.abstract.startswith("We show a representation")


@pytest.mark.parametrize(
    "name, count",
    [("id_new", 1), ("id_unknown_empty", 0), ("ids_one_of_two_found", 1), ("search_page1", 10)],
)
def test_every_entry_gives_a_whole_record(replay, name, count):
    records, _ = arxiv.parse_feed(replay(f"arxiv-atom/{name}.xml").encode())
    assert len(records) == count
    assert all(each.abstract and each.authors and each.categories for each in records)


def test_openalex_works(replay):
    replay("openalex/work_2026.json")
    (work,) = look_up(dois=["10.1038/35002501"])
    assert (work.openalex_id, work.venue) == ("W2162348455", "Nature")
    assert (work.authors[0], work.author_ids[0]) == ("Norman Myers", "A5109070857")
    replay("openalex/work_preprint.json")
    assert look_up(dois=["10.1101/097196"])[0].author_ids[0] == "0000-0003-1419-2405"
    replay("openalex/error_404.html", 404)
    assert look_up(dois=["10.5555/none"]) == []


@pytest.mark.parametrize("name, count, more", [("list", 5, False), ("cursor_page", 6, True)])
def test_openalex_lists(replay, name, count, more):
    replay(f"openalex/works_{name}.json")
    page = openalex.list_works("topic", "T1", DAY)
    assert (len(page.records), bool(page.token)) == (count, more)


def test_openalex_entities(replay):
    for kind, name in (("author", "author_2025"), ("institution", "institution_geo_2025")):
        replay(f"openalex/{name}.json")
        (candidate,) = openalex_names.find(kind, f"{kind[0]}1")
        assert openalex.parse_id(kind, candidate.id)
        assert candidate.name != candidate.id
        assert candidate.works > 0


@pytest.mark.parametrize(
    "name, status, cause", [("400_filter", 400, "not a valid field"), ("401", 401, "the key")]
)
def test_openalex_errors(replay, name, status, cause):
    replay(f"openalex/error_{name}.json", status)
    with pytest.raises(ServiceError, match=cause) as raised:
        openalex.list_works("topic", "T1", DAY)
    assert len(str(raised.value)) < 300
