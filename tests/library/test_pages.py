import pytest
from playwright.sync_api import expect

from library.lookups import look_up_waiting
from papers.records import Record
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible, press
from tests.fixtures.library import as_file, like_topic, on_topic

pytestmark = pytest.mark.usefixtures("transactional_db", "sample_corpus")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_from_a_file_to_feeds(open_page, owner, viewport):
    records = [
        *on_topic("privacy", 9),
        *like_topic("protein design", 6),
        *on_topic("robot grasping", 5),
    ]
    page = open_page(owner, viewport=viewport)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/library/")
    file = {"name": "<b>mine.bib", "mimeType": "text/plain", "buffer": b"%PDF-1.7"}
    page.get_by_label("Upload a file").set_input_files(file)
    press(page, "Upload")
    expect(page.locator("main")).to_contain_text("Nothing was imported. The file is a PDF")
    assert_accessible(page)
    page.get_by_label("Upload a file").set_input_files(file | {"buffer": as_file(records).read()})
    press(page, "Upload")
    expect(page.locator("main")).to_contain_text("20 records: 14 matched, 6 added")
    assert_accessible(page)
    page.get_by_label("Name of feed 1").fill("Private things")
    page.locator(".topic [type=checkbox]").nth(1).uncheck()
    press(page, "Make the ticked feeds")
    page.wait_for_url("**/feeds/")
    assert [len(feed.revision.liked) for feed in owner.feeds.all()] == [9, 5]
    assert owner.feeds.first().name == "Private things"

    page.goto("/library/")
    page.get_by_role("link", name="<b>mine.bib").click()
    page.get_by_role("link", name="Report").click()
    page.get_by_role("link", name="Added 6").click()
    expect(page.locator("tbody tr")).to_have_count(6)
    assert_accessible(page)
    press(page, "Delete this report")
    page.get_by_role("link", name="6 private records").click()
    page.locator("[name=papers]").first.check()
    assert_accessible(page)
    press(page, "Remove ticked")
    press(page, "Remove the 5 unused")
    expect(page.locator("main")).to_contain_text("You have none")


def test_pasted_ids_are_seen_to_arrive(open_page, owner, feed, services):
    record = services.arxiv.add(like_topic("privacy", 1, categories=("cs.CR",))[0])
    page = open_page(owner)
    page.goto("/library/")
    page.get_by_label("Paste a list").fill(f"{record.arxiv_id}\n1901.99999")
    press(page, "Import")
    expect(page.locator("main")).to_contain_text("Looking up 2 records")
    look_up_waiting()
    page.get_by_role("link", name="Reload to see them").click()
    expect(page.locator("main")).to_contain_text("1 found, 1 not found")
    press(page, "Add as seeds")
    expect(page.locator("main")).to_contain_text("2 seeds added")
    page.go_back()
    press(page, "Add to saved papers")
    expect(page.locator("main")).to_contain_text(record.title)


def test_a_namesake_is_unticked_at_once(open_page, owner, add_papers):
    def by(coauthor, count):
        return add_papers(
            Record(f"Robot grasping, part {n} with {coauthor}", authors=("Zoë Quill", coauthor))
            for n in range(count)
        )

    own, _ = by("Al Bee", 3), by("Cy Dee", 2)
    page = open_page(owner, viewport=PHONE)
    page.goto("/library/")
    page.get_by_label("Start from your own papers").fill("zoe quill")
    press(page, "Find papers")
    page.locator("h2", has_text="With Cy Dee").get_by_role("checkbox").uncheck()
    page.get_by_label("part 0 with Al Bee").uncheck()
    expect(page.locator("[data-tick-count]")).to_have_text("2")
    assert_accessible(page)
    press(page, "Use these papers")
    press(page, "Make one feed")
    page.wait_for_url("**/feeds/*/")
    assert owner.feeds.get().revision.liked == [paper.pk for paper in own[1:]]
