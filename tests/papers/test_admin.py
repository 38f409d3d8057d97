from django_tasks_db.models import DBTaskResult

from papers.corpus import current_corpus
from papers.models import Paper
from papers.records import Record
from papers.upsert import upsert

LIST = "/admin/papers/paper/"
FORM = {
    "title": "Zebras",
    "authors": "Ann Lee\r\n\r\nBo Chen",
    "date_precision": "day",
    "version": 0,
}


def listed(client, **query):
    return [str(paper) for paper in client.get(LIST, query).context["cl"].result_list]


def run_jobs():
    for job in DBTaskResult.objects.all():
        job.task.call()
        job.delete()


def test_the_list_shows_the_index_and_searches_it(sample_corpus, admin_client, owner):
    upsert([Record("My zebras"), Record(doi="10.1000/bare")], owner=owner)
    page = " ".join(admin_client.get(LIST).content.decode().split())
    assert "It has 360 papers" in page
    best = sample_corpus.search("grasping year:2026", user=None, limit=50).papers
    assert listed(admin_client, q="grasping year:2026") == [paper.title for paper in best] != []
    assert listed(admin_client, q="zebras", kind="all") == ["My zebras"]
    assert listed(admin_client, q="okapis") == []
    assert listed(admin_client, kind="private") == ["10.1000/bare", "My zebras"]
    assert listed(admin_client, kind="bare") == ["10.1000/bare"]


def test_the_list_opens_on_shared_papers_and_counts_only_a_search(add_papers, admin_client, owner):
    add_papers([Record("Horses")])
    upsert([Record("My zebras")], owner=owner)
    assert listed(admin_client) == ["Horses"]
    assert listed(admin_client, kind="all") == ["My zebras", "Horses"]
    for address in (LIST, "/admin/conferences/talk/"):
        assert "Show all" not in admin_client.get(address).text
        assert "Show all" in admin_client.get(address, {"q": "horses"}).text


def test_additions_edits_and_deletions_reach_the_index(sample_corpus, admin_client):
    admin_client.post(f"{LIST}add/", FORM | {"doi": "https://doi.org/10.1000/ZEBRA"})
    admin_client.post(f"{LIST}1/change/", FORM | {"title": "Okapis"})
    run_jobs()
    [added] = current_corpus().search("10.1000/zebra", user=None, limit=5).papers
    assert added.authors == ["Ann Lee", "Bo Chen"]
    assert listed(admin_client, q="okapis") == ["Okapis"]
    for url, data in (
        (f"{LIST}2/delete/", {}),
        (LIST, {"action": "delete_selected", "_selected_action": [3]}),
    ):
        admin_client.post(url, data | {"post": "yes"})
        run_jobs()
        assert len(current_corpus().index) == Paper.objects.count()
    assert Paper.objects.count() == 359


def test_bad_identifiers_are_explained(add_papers, admin_client):
    add_papers([Record("Horses", arxiv_id="2503.00001")])
    bad = {"arxiv_id": "arXiv:2503.00001v2", "doi": "none", "url": "javascript:alert(1)"}
    assert admin_client.post(f"{LIST}add/", FORM | bad).context["adminform"].errors.keys() == {*bad}


def test_only_an_admin_can_ask_for_a_rebuild(sample_corpus, admin_client, owner_client):
    owner_client.post(f"{LIST}rebuild/")
    assert not DBTaskResult.objects.exists()
    admin_client.post(f"{LIST}rebuild/")
    run_jobs()
    assert current_corpus().index.vocabulary_id != sample_corpus.index.vocabulary_id
