import pytest
from playwright.sync_api import expect

from accounts.archive import export_account
from studies.field_study.models import FieldEvent, FieldStudy
from studies.field_study.report import log_table, report
from tests.fixtures.browser import assert_accessible

BASE = "/conferences/made-up/"


@pytest.fixture
def study(conference):
    return FieldStudy.objects.create(conference=conference)


def post(visitor, path, **values):
    assert visitor.client.post(BASE + path, values, format="multipart").status_code < 400


def use(visitor):
    visitor.client.get(BASE)
    post(visitor, "tune/papers/", bookmarks=9)
    visitor.client.get(f"{BASE}talks/{visitor.talk_id(1)}/")


def test_nothing_is_logged_without_consent(study, visitor):
    use(visitor)
    post(visitor, "study/", consent="no")
    use(visitor)
    assert not FieldEvent.objects.exists()
    post(visitor, "study/", consent="yes")
    use(visitor)
    assert FieldEvent.objects.count() == 3 and b'"slider"' in export_account(visitor.user)
    FieldStudy.objects.update(is_open=False)
    use(visitor)
    assert FieldEvent.objects.count() == 3
    post(visitor, "study/", consent="no")
    assert not FieldEvent.objects.exists()


def test_the_report(study, visitor, new_visitor, admin_client):
    looker = new_visitor("Hal Ives")
    for each in (visitor, looker):
        post(each, "study/", consent="yes")
    looker.client.get(BASE)
    use(visitor)
    use(visitor)
    post(visitor, "tune/people/", topics=1)
    papers, people = report(study)
    assert (papers.users, papers.tuners, papers.moves, papers.clicks) == (
        2,
        1,
        2,
        [("Details", 2, 1)],
    )
    assert [each.times for each in papers.sliders] == [0, 2, 0, 0, 0, 0]
    assert (people.users, people.sliders[1]) == (1, ("Topics", 1, 1))
    page = admin_client.get(f"/admin/field_study/fieldstudy/{study.pk}/change/").text
    assert "Users: 2. Tuners: 1. Moves: 2" in page and "<h3>Paper Tuner</h3>" in page
    assert len(log_table(study).splitlines()) == 9 and "owner" not in log_table(study)


def test_a_drag_is_one_move(open_page, study, visitor):
    page = open_page(visitor.user)
    page.goto(BASE)
    assert_accessible(page)
    page.get_by_role("button", name="I agree to take part").click()
    expect(page.get_by_text("You are part of a study")).to_be_visible()
    box = page.get_by_label("My bookmarks").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=5)
    page.wait_for_url("**bookmarks=10*")  # the list has followed before the slider is let go
    with page.expect_response("**/tune/papers/"):
        page.mouse.up()
    moves = FieldEvent.objects.filter(action="slider").values_list("target", "value")
    assert list(moves) == [("bookmarks", 10)]
