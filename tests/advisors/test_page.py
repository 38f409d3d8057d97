import pytest
from playwright.sync_api import expect

from advisors import demo
from advisors.models import Pick, Profile
from papers.samples import TOPICS, sample_records
from tests.fixtures.advisors import MUSIC, papers_by
from tests.fixtures.browser import PHONE, assert_accessible

pytestmark = pytest.mark.usefixtures("transactional_db", "sample_corpus")


def people_of(topic):
    return {sample_records()[position].authors[0] for position in TOPICS[topic]}


def test_the_journey(open_page, owner):
    page = open_page(owner)
    page.goto("/advisors/")
    box, names = page.get_by_label("Add a keyword"), page.locator("#results .card-title")
    sliders = page.locator("#profile").get_by_role("slider")

    box.fill("grasping")
    expect(page.locator("#suggestions li").first).to_have_text("grasping")
    box.press("ArrowDown")
    assert_accessible(page)
    box.press("Enter")
    expect(sliders).to_have_value("5")
    assert names.first.inner_text() in people_of("robot grasping")
    expect(page.locator("#recommended li")).to_have_count(5)

    box.fill("differential priv")
    page.locator("#suggestions li", has_text="differential privacy").first.click()
    expect(sliders).to_have_count(2)
    leader = names.first.inner_text()
    weaker = int(leader in people_of("robot grasping"))
    sliders.nth(weaker).fill("10")
    sliders.nth(1 - weaker).fill("1")
    expect(names.first).not_to_have_text(leader)

    page.locator("#recommended").get_by_title("What is this?").first.click()
    expect(page.locator("#about")).to_contain_text("A typical paper")
    page.get_by_role("button", name="Add to my profile").click()
    expect(sliders).to_have_count(3)

    chosen = names.first.inner_text()
    page.get_by_role("button", name=f"Details of {chosen}").click()
    details = page.locator("#details")
    expect(details).to_contain_text("The papers behind it")
    assert_accessible(page)
    own = details.get_by_text("in your profile")
    before = own.count()
    assert before
    details.locator(".keyword .i-plus").first.click()
    expect(own).to_have_count(before + 1)
    details.get_by_role("button", name="Shortlist").click()
    expect(details).to_contain_text("Shortlisted")
    details.locator(".link").first.click()
    expect(page.locator("#details-name")).not_to_have_text(chosen)
    page.keyboard.press("Escape")

    with page.expect_response("**/note/"):
        page.get_by_label(f"Why {chosen}?").fill("Close to my thesis")
    page.get_by_role("button", name="Remove grasping", exact=True).click()
    expect(sliders).to_have_count(3)
    page.reload()
    expect(sliders.first).to_have_value("10" if weaker else "1")
    expect(page.get_by_label(f"Why {chosen}?")).to_have_value("Close to my thesis")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert "Close to my thesis" in download.value.path().read_text()
    page.get_by_role("button", name=f"Remove {chosen}").click()  # the question is declined
    assert Pick.objects.exists()
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name=f"Remove {chosen}").click()
    expect(page.locator("#shortlist textarea")).to_have_count(0)
    assert not Pick.objects.exists()

    box.fill("xyzzy")
    box.press("Enter")
    expect(page.locator("#refused")).to_contain_text("No paper here is about “xyzzy”")
    page.get_by_role("button", name="Make a feed").click()
    page.wait_for_url("**/feeds/*/")


def test_the_demo_on_a_phone_with_a_directory_and_an_abstract(open_page, owner):
    demo.populate(owner)
    page = open_page(owner, viewport=PHONE, color_scheme="dark")
    page.goto("/advisors/")
    expect(page.locator("#results li")).to_have_count(20)
    assert_accessible(page)
    page.get_by_label("Look among").select_option(label="Robotics and vision")
    page.get_by_text("Start from").click()
    page.get_by_label("Abstract").fill(sample_records()[TOPICS["robot grasping"][0]].abstract)
    page.get_by_role("button", name="Use this abstract").click()
    expect(page.locator("#profile li").nth(4)).to_be_visible()
    assert page.locator("#results .card-title").first.inner_text() in people_of("robot grasping")
    assert str(Profile.objects.get().directory) == "Robotics and vision"


def test_names_and_keywords_stay_text(open_page, owner, add_papers):
    name = 'Zoë <img src=x> "C++" O’Quox'
    add_papers(papers_by([name], MUSIC.replace("piano", "R&D <i>zither</i>"), 12))
    page = open_page(owner)
    page.goto("/advisors/")
    page.get_by_label("Add a keyword").fill("R&D <i>zither</i>")
    page.keyboard.press("Enter")
    expect(page.locator("#profile label")).to_have_text("R&D <i>zither</i>")
    page.get_by_role("button", name=f"Details of {name}").click()
    expect(page.locator("#details-name")).to_have_text(name)
    page.keyboard.press("Escape")
    page.locator("#profile").get_by_title("Remove").click()
    expect(page.locator("#profile label")).to_have_count(0)


def test_on_a_phone_the_advisors_come_before_the_shortlist(open_page, owner):
    page = open_page(owner)
    page.set_viewport_size(PHONE)
    page.goto("/advisors/")
    page.get_by_label("Add a keyword").fill("grasping")
    page.keyboard.press("Enter")
    page.locator("#profile").get_by_role("slider").fill("10")
    value = page.locator("#profile .value")
    expect(value).to_have_text("10")
    assert value.bounding_box()["height"] < 25  # one line
    page.locator("#results").get_by_role("button", name="Shortlist").first.click()
    page.get_by_role("link", name="Your shortlist (1)").click()
    expect(page.get_by_placeholder("Why this advisor?")).to_be_in_viewport()
    shortlist, results = (page.locator(each).bounding_box() for each in ("#shortlist", "#results"))
    assert shortlist["y"] > results["y"]


def test_a_keyword_entered_before_its_suggestions_come(open_page, owner):
    page, held = open_page(owner), []
    page.goto("/advisors/")
    page.route("**/suggest/*", lambda route: held.append(route), times=1)
    page.get_by_label("Add a keyword").press_sequentially("grasping")
    page.keyboard.press("Enter")
    expect(page.locator("#profile label")).to_have_text("grasping")
    with page.expect_response("**/suggest/?keyword="):
        held[0].continue_()
    expect(page.locator("#suggestions li")).to_have_count(0)


def test_a_refusal_outlasts_the_keyword_that_was_typed_right_after_it(open_page, owner):
    page, held = open_page(owner), []
    page.clock.set_fixed_time("2026-01-01")
    page.goto("/advisors/")
    page.route("**/add/", lambda route: route.continue_() if held else held.append(route))
    box = page.get_by_label("Add a keyword")
    for keyword in ("diferential privacy", "grasping"):
        box.fill(keyword)
        box.press("Enter")
    held[0].continue_()
    expect(page.locator("#profile label")).to_have_text("grasping")
    page.locator("#refused").get_by_role("button", name="differential privacy").click()
    expect(page.locator("#profile label")).to_have_count(2)
    expect(page.locator("#refused")).to_be_hidden()


def test_a_misspelt_keyword_stays_and_one_click_corrects_it(open_page, owner):
    page = open_page(owner)
    page.goto("/advisors/")
    box = page.get_by_label("Add a keyword")
    box.fill("diferential privacy")
    box.press("Enter")
    meant = page.locator("#refused").get_by_role("button", name="differential privacy")
    expect(meant).to_be_visible()
    expect(box).to_have_value("diferential privacy")
    assert_accessible(page)
    meant.click()
    expect(page.locator("#profile label")).to_have_text("differential privacy")
    expect(box).to_have_value("")
    expect(page.locator("#refused")).to_be_hidden()
