from concurrent.futures import ThreadPoolExecutor

import pytest
from semanticscholar import SemanticScholar
from semanticscholar.SemanticScholarException import (
    BadQueryParametersException,
    ObjectNotFoundException,
)

from accounts.tokens import create_token
from papers.records import Record
from tests.fixtures.corpus import topic_ids
from tests.fixtures.library import like_topic

BASE = "/recommendations/v1/papers/"


def ids(papers):
    return {int(paper.paperId, 16) for paper in papers}


def test_the_pypi_client_works(
    transactional_db, sample_corpus, live_server, owner, add_papers, monkeypatch
):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    [seed] = add_papers(like_topic("privacy", 1, arxiv_id="2612.00001", doi="10.1000/a/b"))
    client = SemanticScholar(
        api_url=live_server.url, api_key=create_token(owner, "t")[1], retry=False
    )

    def ask(reference, **options):
        return client.get_recommended_papers(
            reference, **{"pool_from": "all-cs", "limit": 10, **options}
        )

    # The client runs an event loop of its own, which the browser's may have taken in this thread.
    def converse():
        papers = ask("ARXIV:2612.00001")
        assert len(papers) == 10 and ids(papers) <= set(topic_ids("privacy"))
        assert papers[0].title and papers[0].authors[0].name and papers[0].publicationDate.year
        for same in ("DOI:10.1000/a/b", "10.1000/a/b", "URL:https://arxiv.org/abs/2612.00001"):
            assert ids(ask(same)) == ids(papers)
        first = papers[0]
        assert ids(ask(first.paperId)) == ids(ask(f"CorpusId:{first.corpusId}"))
        recent = client.get_recommended_papers(first.paperId)
        assert recent and all(
            paper.publicationDate.date().isoformat() > "2026-10" for paper in recent
        )
        listed = client.get_recommended_papers_from_lists([first.paperId], fields=["year"])
        assert set(listed[0].keys()) == {"paperId", "year"}
        against = client.get_recommended_papers_from_lists([first.paperId], [listed[0].paperId])
        assert not ids(against) & ids([first, listed[0]])
        for unknown in ("f" * 40, f"CorpusId:{seed.pk}", "PMID:1"):
            with pytest.raises(ObjectNotFoundException):
                ask(unknown)
        with pytest.raises(BadQueryParametersException, match="No positive paper"):
            client.get_recommended_papers_from_lists([])
        with pytest.raises(PermissionError):
            SemanticScholar(api_url=live_server.url, api_key="no").get_recommended_papers("1")

    with ThreadPoolExecutor() as pool:
        pool.submit(converse).result()


@pytest.mark.parametrize("query", ["limit=501", "limit=x", "fields=colour", "from=mars"])
def test_bad_parameters_are_named(sample_corpus, client, owner, query):
    answer = client.get(
        f"{BASE}forpaper/1?{query}", headers={"x-api-key": create_token(owner, "t")[1]}
    )
    assert answer.status_code == 400 and query.partition("=")[0] in answer.json()["error"]


def test_a_key_is_needed_and_shows_no_private_record(
    sample_corpus, client, owner, stranger, add_papers
):
    [own] = add_papers([Record("A private note on privacy")], owner=owner)
    path = f"{BASE}forpaper/{own.pk:040x}"
    assert client.get(path).status_code == 403
    for user, status in ((owner, 200), (stranger, 404)):
        key = {"x-api-key": create_token(user, "t")[1]}
        assert client.get(path, headers=key).status_code == status
    for body in ("[]", "{", '{"positivePaperIds": [{}]}'):
        answer = client.post(BASE, body, "application/json", headers=key)
        assert answer.status_code == 400 and answer.json()["error"]
