from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from harvests import urls
from harvests.following import follow, follow_fields
from harvests.models import Harvest
from harvests.running import run_harvests
from harvests.sources.http import ATTEMPTS
from tests.fixtures.browser import PHONE, assert_accessible
from tests.harvests.helpers import SAMPLES, days_ago, snapshot, work
from tests.stand_ins.server import Reply

SETUP = "/sources/"


@pytest.fixture
def page(open_page, admin_user):
    return open_page(admin_user)


def test_an_admin_picks_a_field_and_watches_papers_arrive(page, ten_papers):
    page.goto(SETUP)
    assert_accessible(page)
    page.get_by_label("Machine Learning cs.LG").check()
    page.get_by_role("button", name="Follow these fields").click()
    expect(page.get_by_text("Waiting for the first papers")).to_be_visible()
    expect(page.get_by_role("link", name="Make a feed")).to_have_count(0)

    def look_after_second_page(run):
        if run.read == 6:
            expect(page.get_by_text("6 read so far")).to_be_visible()
            expect(page.get_by_text("3 papers are ready")).to_be_visible()
            next_step = page.get_by_role("link", name="Make a feed")
            expect(next_step).to_have_attribute("href", reverse("feeds:new"))

    (run,) = run_harvests(Harvest.objects.all(), look_after_second_page)
    assert run.status == "done"
    expect(page.get_by_text("10 papers are ready")).to_be_visible()
    page.set_viewport_size(PHONE)
    assert_accessible(page)
    page.get_by_role("button", name="Unfollow arXiv cs.LG").click()
    expect(page.get_by_text("Machine Learning is no longer followed")).to_be_visible()


def test_a_source_that_is_down_is_named_and_can_be_tried_again(page, services, ten_papers):
    services.arxiv.then(*[Reply("Down", 502)] * ATTEMPTS)
    run_harvests([follow("arxiv", "cs.LG")])
    page.goto(SETUP)
    expect(page.locator(".notice.error")).to_contain_text("arXiv is busy or down (HTTP 502)")
    expect(page.get_by_role("link", name="upload a file")).to_be_visible()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Waiting for the first papers")).to_be_visible()
    work()
    expect(page.get_by_text("10 papers are ready")).to_be_visible()
    expect(page.locator(".notice.error")).to_have_count(0)


def test_offline_the_page_says_so_and_takes_a_file(page):
    page.goto(SETUP)
    expect(page.get_by_text("This site is offline")).to_be_visible()
    file = {
        "name": "<b>a.jsonl",
        "mimeType": "text/plain",
        "buffer": snapshot(SAMPLES[:4]) + b"\n{",
    }
    page.get_by_label("File of papers").set_input_files(file)
    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.get_by_text("<b>a.jsonl")).to_be_visible()
    work()
    expect(page.get_by_text("4 added, 1 skipped")).to_be_visible()
    page.get_by_text("What was skipped").click()
    expect(page.get_by_text("Line 5: It is not valid JSON")).to_be_visible()


def test_an_openalex_author_is_found_by_name(page, services):
    places = [{"display_name": "Ashgrove College"}]
    services.openalex.add_entity("A1", "Wen <Li>", last_known_institutions=places, works_count=1)
    services.openalex.add(SAMPLES[0], ["A1"])
    page.goto(SETUP)
    page.get_by_label("What to follow").select_option("author")
    for text, answer in (("nobody", "no author that matches"), ("wen", "Ashgrove College")):
        page.get_by_label("Name, id or words").fill(text)
        page.get_by_role("button", name="Find").click()
        expect(page.locator("#candidates")).to_contain_text(answer)
    page.get_by_role("button", name="Follow Wen <Li>").click()
    expect(page.locator("#progress")).to_contain_text("OpenAlex author A1")
    work()
    expect(page.get_by_text("1 paper is ready")).to_be_visible()


def test_a_search_shows_how_much_it_finds_before_it_is_followed(admin_client, services):
    services.openalex.add(replace(SAMPLES[0], title="Coral reefs"))
    search = {"kind": "search", "text": "coral"}
    assert "1 work" in admin_client.post(reverse("harvests:find"), search).text
    admin_client.post(reverse("harvests:follow-openalex"), search)
    assert Harvest.objects.get().name == "“coral”"


@pytest.mark.parametrize("route", urls.urlpatterns, ids=lambda route: route.name)
def test_only_staff_get_in(owner_client, route):
    url = reverse(f"harvests:{route.name}", args=[1] * len(route.pattern.converters))
    assert owner_client.get(url).status_code == owner_client.post(url).status_code == 403


@pytest.mark.parametrize(
    "name, data, complaint",
    [
        ("follow-fields", {"days": 90}, "Tick at least one field"),
        ("follow-fields", {"days": 90, "codes": ["cs.XX"]}, "cs.XX is not one of"),
        ("follow-openalex", {"kind": "topic", "text": "cats"}, "not an OpenAlex topic id"),
        ("find", {"kind": "topic", "text": "cats"}, "offline"),
        ("upload", {}, "Choose a file"),
    ],
)
def test_a_refusal_is_shown_and_changes_nothing(admin_client, name, data, complaint):
    assert complaint in admin_client.post(reverse(f"harvests:{name}"), data, follow=True).text
    assert not Harvest.objects.exists()


def test_polling_sends_nothing_until_something_changes(admin_client):
    seen = {"seen": admin_client.get(SETUP).context["overview"].fingerprint}
    assert admin_client.get(reverse("harvests:progress"), seen).status_code == 204
    follow("arxiv", "cs.LG")
    assert "Machine Learning" in admin_client.get(reverse("harvests:progress"), seen).text


def test_more_harvests_cost_no_more_queries(admin_client, services, django_assert_num_queries):
    run_harvests([follow("arxiv", "cs.LG")])
    admin_client.get(SETUP)
    with CaptureQueriesContext(connection) as few:
        admin_client.get(SETUP)
    count = len(few)
    follow_fields(["cs.AI", "cs.CL", "math"], days_ago(5))
    run_harvests(Harvest.objects.all())
    with django_assert_num_queries(count):
        admin_client.get(SETUP)


def test_admin_shows_each_runs_outcome(admin_client, ten_papers):
    harvest = follow("arxiv", "cs.LG")
    run_harvests([harvest])
    listing = reverse("admin:harvests_harvest_changelist")
    change = reverse("admin:harvests_harvest_change", args=[harvest.pk])
    for url in (listing, change, reverse("admin:harvests_run_changelist")):
        assert "10 added" in admin_client.get(url).text
