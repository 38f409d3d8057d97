from datetime import date

import pytest

from common.errors import Refusal
from papers.lookup import find_papers
from papers.records import Record
from papers.serializers import PaperSerializer

OLD = Record(
    title="Solitons",
    authors=("Ann Lee",),
    published=date(1997, 1, 1),
    date_precision="month",
    categories=("solv-int",),
    arxiv_id="solv-int/9701001",
    doi="10.1000/a/b",
    openalex_id="W12345",
)


def test_the_list_searches_filters_and_pages(sample_corpus, api):
    query = {"q": "grasp", "category": "cs.RO", "since": "2026-01-01", "until": "2026-12-31"}
    whole = api.get("/api/v1/papers/", query).json()
    assert 3 < whole["count"] < api.get("/api/v1/papers/", {"q": "grasp"}).json()["count"]
    assert {paper["published"][:4] for paper in whole["results"]} == {"2026"}
    page = api.get("/api/v1/papers/", query | {"limit": 2, "offset": 1}).json()
    assert page == {"count": whole["count"], "results": whole["results"][1:3]}
    assert page["results"][0].keys() == PaperSerializer().fields.keys()
    assert api.get("/api/v1/papers/").json()["count"] == 360


@pytest.mark.parametrize(
    ("query", "cause"),
    [({"q": "x" * 1001}, "1,000"), ({"limit": 251}, "250"), ({"since": "May"}, "since")],
)
def test_bad_queries_are_refused(api, query, cause):
    response = api.get("/api/v1/papers/", query)
    assert response.status_code == 400
    assert cause in response.content.decode()


def test_visitors_are_turned_away(db, client):
    assert client.get("/api/v1/papers/").status_code == 401


def test_a_paper_answers_to_each_of_its_names(add_papers, api):
    [paper] = add_papers([OLD])
    names = [paper.id, "solv-int/9701001v2", "10.1000/A/B", "https://doi.org/10.1000/a/b", "W12345"]
    for name in (*names, "https://arxiv.org/abs/solv-int/9701001"):
        assert api.get(f"/api/v1/papers/{name}/").json()["id"] == paper.id
    assert (paper.link, paper.date_label) == ("https://arxiv.org/abs/solv-int/9701001", "Jan 1997")


def test_a_private_record_is_its_owners_alone(add_papers, owner, api, stranger_api):
    [paper] = add_papers([OLD], owner=owner)
    for name in (paper.id, OLD.doi):
        assert api.get(f"/api/v1/papers/{name}/").json()["private"]
        assert stranger_api.get(f"/api/v1/papers/{name}/").status_code == 404
    assert api.get("/api/v1/papers/?q=solitons").json()["count"] == 1
    assert stranger_api.get("/api/v1/papers/?q=solitons").json()["count"] == 0


def test_many_references_take_few_queries(sample_corpus, owner, django_assert_num_queries):
    with django_assert_num_queries(1):
        papers = find_papers([*range(300, 0, -1), "300"], owner)
    assert [paper.id for paper in papers] == [*range(300, 0, -1), 300]


@pytest.mark.parametrize("unknown", ["2503.99999", "9" * 30, "nonsense", "10.1000/x", "x" * 5000])
def test_an_unknown_reference_is_named(sample_corpus, owner, unknown):
    with pytest.raises(Refusal, match=unknown[:30]):
        find_papers([1, unknown], owner)
