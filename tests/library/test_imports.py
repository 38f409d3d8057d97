import csv
import gzip
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from feeds.lifecycle import create_feed
from library.models import Import
from papers.indexing import update_index
from papers.models import Paper
from papers.records import Record
from tests.fixtures.corpus import topic_ids
from tests.fixtures.feeds import FeedApi
from tests.fixtures.library import as_file, like_topic, on_topic, paste, upload

pytestmark = pytest.mark.usefixtures("sample_corpus")


def test_the_report_accounts_for_every_record(api):
    known, new = on_topic("privacy", 1)[0], like_topic("privacy", 1)[0]
    report = upload(api, as_file([known, new, Record(authors=("No Title",)), new], "ris"))
    assert (report["read"], report["matched"], report["added"]) == (4, 2, 1)
    first, second, repeat = report["papers"]
    assert (first["id"], first["private"]) == (topic_ids("privacy")[0], False)
    assert (second["status"], second["private"]) == ("added", True)
    assert (repeat["id"], repeat["reason"]) == (
        second["id"],
        f"The same paper as {second['record']}.",
    )
    [skipped] = report["skipped"]
    assert "title" in skipped["reason"] and skipped["record"].startswith("line ")
    assert api.get(f"/api/v1/imports/{report['id']}/").json() == report
    again = upload(api, as_file([new]))
    assert again["added"] == 0 and again["papers"][0]["id"] == second["id"]


def test_real_exports_give_their_records(api, real_data):
    folder = real_data / "libraries"
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        report = upload(api, SimpleUploadedFile(row["file"], (folder / row["file"]).read_bytes()))
        assert report["read"] == len(report["papers"]) + len(report["skipped"]), row["file"]
        assert report["read"] == int(row["records"]), row["file"]
        assert all("no title" in each["reason"] for each in report["skipped"]), row["file"]
        assert report["papers"][0]["title"] == row["first_title"], row["file"]
        Paper.objects.exclude(owner=None).delete()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no records"),
        (b"%PDF-1.7\n", "PDF"),
        (b"@misc{a, title={A b c}}\n" * 6, "at most 5 records"),
        (gzip.compress(b"@misc{a, title={%s}}" % (b"word " * 2**19)), "1 MB"),
    ],
    ids=["empty", "pdf", "too many", "too large unpacked"],
)
def test_a_refused_file_leaves_nothing(api, settings, content, cause):
    settings.MAX_UPLOAD_RECORDS, settings.MAX_UPLOAD_BYTES = 5, 2**20
    assert cause in upload(api, SimpleUploadedFile("a.bib", content), 400)["detail"]
    assert not Import.objects.exists() and not Paper.objects.exclude(owner=None).exists()


@pytest.mark.parametrize("body", [{}, {"text": "A title", "papers": [1]}, {"papers": [10**6]}, []])
def test_a_request_needs_one_usable_source(api, body):
    assert api.post("/api/v1/imports/", body).status_code == 400


def test_pasted_lines_find_their_papers(api, add_papers):
    short, long, *_ = add_papers(
        [
            Record("Segment Everything", authors=("Ada Kirk",), arxiv_id="2504.00001"),
            Record("Is It Art? Notes on Paint", authors=("Bo Süß",), doi="10.1000/art"),
            Record("A Title That Two Share", authors=("One Person",)),
            Record("A Title That Two Share", authors=("Another Human",)),
        ]
    )
    lines = {
        "segment everything": short,
        "https://arxiv.org/pdf/2504.00001v2": short,
        "IS IT ART? Notes on paint (2025)": long,
        "[3] B. Suss and C. Day. Is it art? Notes on paint. In Proc. of Paint, 2025.": long,
        "doi:10.1000/ART": long,
    }
    found = paste(api, *lines)["papers"]
    assert [paper["id"] for paper in found] == [paper.pk for paper in lines.values()]
    others = ["A Title That Two Share", "Z. Else. Segment everything. 2020", "Notes on Paint"]
    assert [paper["status"] for paper in paste(api, *others)["papers"]] == ["added"] * 3


def test_private_records_are_seeds_at_once_and_stay_private(api, stranger_api):
    report = upload(api, as_file(like_topic("robot grasping", 4, series="Zyzzyva")))
    seeds = report["suggestions"][0]["seeds"]
    feed = FeedApi(api, api.post("/api/v1/feeds/", {"seeds": seeds}).json()["id"])
    assert set(feed.ids(limit=10)) <= set(topic_ids("robot grasping"))
    update_index(full=True)
    assert not feed.terms(q="zyzzyva")
    assert api.get("/api/v1/papers/?q=zyzzyva").json()["count"] == 4
    for path in ("papers/?q=zyzzyva", "imports/", "private-records/"):
        assert stranger_api.get(f"/api/v1/{path}").json()["count"] == 0
    assert stranger_api.post("/api/v1/imports/", {"papers": seeds}).status_code == 400
    assert stranger_api.delete(f"/api/v1/private-records/{seeds[0]}/").status_code == 404
    assert paste(stranger_api, report["papers"][0]["title"])["papers"][0]["id"] not in seeds
    own = f"/library/{report['id']}/"
    for path in (own, f"{own}report/", f"{own}progress/", f"/api/v1/imports/{report['id']}/"):
        assert stranger_api.get(path).status_code == 404
    for path in (f"{own}use/", f"{own}delete/", f"/api/v1/imports/{report['id']}/add/"):
        assert stranger_api.post(path, {"saved": True}).status_code == 404


def test_a_mixed_library_is_offered_as_its_topics(api):
    topics = ("robot grasping", "protein design", "climate modelling")
    records = [
        each for topic, n in zip(topics, (20, 12, 6), strict=True) for each in on_topic(topic, n)
    ]
    report = upload(api, as_file(records))
    assert [set(each["seeds"]) for each in report["suggestions"]] == [
        set(topic_ids(topic)[:n]) for topic, n in zip(topics, (20, 12, 6), strict=True)
    ]
    assert "protein" in report["suggestions"][1]["name"].lower()
    assert len(api.get(f"/api/v1/imports/{report['id']}/?topics=2").json()["suggestions"]) == 2


def test_papers_join_a_feed_as_pending_seeds_without_overruling_ratings(api, feed_api, settings):
    first, *_ = ids = topic_ids("privacy")[:3]
    feed_api.post("ratings/", paper=first, rating="dislike")
    add = f"/api/v1/imports/{api.post('/api/v1/imports/', {'papers': ids}).json()['id']}/add/"
    settings.MAX_RATED_PAPERS = 6
    assert "at most 6" in api.post(add, {"feed": feed_api.get()["id"]}).json()["detail"]
    settings.MAX_RATED_PAPERS = 7
    assert api.post(add, {"feed": feed_api.get()["id"]}).json() == {"added": 2}
    ratings = {
        r["paper"]["id"]: (r["rating"], r["pending"]) for r in feed_api.get("ratings/")["results"]
    }
    assert [ratings[key] for key in ids] == [("dislike", True), ("seed", True), ("seed", True)]


def test_saving_an_import_adds_to_notes_and_doubles_nothing(api):
    [record] = on_topic("privacy", 1)
    api.post("/api/v1/saved/", {"paper": topic_ids("privacy")[0], "note": "Mine"})
    report = upload(api, as_file([replace(record, note="From the file", read=True)]))
    for _ in range(2):
        api.post(f"/api/v1/imports/{report['id']}/add/", {"saved": True})
    [saved] = api.get("/api/v1/saved/").json()["results"]
    assert (saved["note"], saved["read"]) == ("Mine\n\nFrom the file", True)


def test_removing_a_record_makes_its_feeds_forget_it(api, owner):
    report = upload(api, as_file(like_topic("privacy", 1) + like_topic("protein design", 1)))
    kept, gone = (paper["id"] for paper in report["papers"])
    feed = FeedApi(api, create_feed(owner, "Both", [kept, gone]).pk)
    assert set(feed.ids()) & set(topic_ids("protein design"))
    assert api.delete(f"/api/v1/private-records/{gone}/").status_code == 204
    assert set(feed.ids(limit=15)) <= set(topic_ids("privacy"))
    assert "no seed left" in api.delete(f"/api/v1/private-records/{kept}/").json()["detail"]
    assert api.delete("/api/v1/private-records/1/").status_code == 404  # a shared paper
    after = api.get(f"/api/v1/imports/{report['id']}/").json()
    assert [paper["id"] for paper in after["papers"]] == after["suggestions"][0]["seeds"] == [kept]
    assert "removed" in after["skipped"][0]["reason"]


def test_an_author_is_found_however_the_name_is_typed(api, add_papers):
    own, middle, _ = add_papers(
        [
            Record("First paper of hers", authors=("Zoë Quill", "Al Bee")),
            Record("Second paper of hers", authors=("Zoe M. Quill",)),
            Record("A paper by two others", authors=("Ann Zoe", "Quill Dee")),
        ]
    )
    for name in ("zoe quill", "Quill, Zoë", '"Zoe Quill'):
        found = api.get("/api/v1/imports/author/", {"name": name}).json()["results"]
        assert {paper["id"] for paper in found} == {own.pk, middle.pk}


def test_a_corrected_entry_corrects_the_private_record(api):
    wrong = Record("Graph nueral netwrks for foldng", authors=("An Le",), doi="10.5555/fix1")
    right = replace(wrong, title="Graph neural networks for folding", authors=("Ann Lee",))
    upload(api, as_file([wrong]))

    [paper] = upload(api, as_file([right]))["papers"]
    assert (paper["title"], paper["authors"]) == (right.title, ["Ann Lee"])
    citation = f"Lee, A. (2017). {right.title}. Made-up Letters 30, pp. 1-9."
    assert [each["id"] for each in paste(api, citation)["papers"]] == [paper["id"]]


def test_a_feed_from_bare_ids_says_that_it_knows_nothing(api, owner, owner_client):
    [paper] = paste(api, "https://www.nature.com/articles/s00000-021-0-2")["papers"]
    assert paper["doi"] == "10.1038/s00000-021-0-2"
    feed = create_feed(owner, "Bare", [paper["id"]])
    assert "nothing to go by yet" in owner_client.get(feed.get_absolute_url()).text


def test_an_initial_finds_the_author_whose_first_name_begins_so(api, add_papers):
    sara, _ = add_papers(
        Record(f"A made-up paper by {name}", authors=(name,))
        for name in ("Sara Quillfeather", "Dan S. Quillfeather")
    )
    for typed in ("S. Quillfeather", "Quillfeather, S."):
        found = api.get("/api/v1/imports/author/", {"name": typed}).json()["results"]
        assert [paper["id"] for paper in found] == [sara.pk]


def test_making_the_same_feeds_again_doubles_nothing(api, owner, owner_client):
    report = upload(api, as_file(on_topic("privacy", 2)))
    seeds = " ".join(str(paper["id"]) for paper in report["papers"])
    form = {"use": "topics", "topic": 1, "name-1": "Privacy", "seeds-1": seeds}
    for _ in range(2):
        owner_client.post(reverse("library:use", args=[report["id"]]), form)
    assert owner.feeds.count() == 1
