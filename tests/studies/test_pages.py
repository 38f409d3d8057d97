"""Each condition of each preset, and the experimenter's way through admin, in a browser."""

import pytest
from playwright.sync_api import expect

from studies.analysis.downloads import data_files
from studies.analysis.results import Results
from studies.models import Event, Mark, Measure, Study
from tests.fixtures.browser import DESKTOP, PHONE, assert_accessible, press
from tests.fixtures.studies import at, change, joined, only_condition

CONDITIONS = ["local", "global", "both"]


def go_on(page, button, heading):
    press(page, button)
    expect(page.locator("h1")).to_contain_text(heading)


def tick_all(page, value):
    radios = page.locator(f"[type=radio][value='{value}']")
    radios.evaluate_all("radios => radios.forEach((radio) => radio.click())")


def check_explanations(page, condition, local_label, global_label, unified):
    expect(page.get_by_role("button", name=global_label, exact=True)).to_have_count(
        int(condition != "local")
    )
    if condition == "global":
        expect(page.get_by_role("button", name=local_label)).to_have_count(0)
        return page.locator("#standings li").first
    press(page, local_label)
    term = page.locator("#paper-terms li" if unified else ".paper .why li").first
    expect(term).to_be_visible()
    return term


@pytest.mark.parametrize("condition", CONDITIONS)
def test_the_exploratory_study(open_page, exploratory, condition):
    only_condition(exploratory, condition)
    page = open_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/study/join/{exploratory.link_code}/")
    go_on(page, "I agree to take part", "Your topics")
    for box in page.get_by_role("textbox").all():
        box.fill("privacy")
    go_on(page, "Continue", "How this feed works")
    go_on(page, "Continue", "Start a feed on “privacy”")
    with page.expect_response("**/*q=privacy*"):
        page.get_by_label("Search papers").fill("privacy")
    for count in range(1, 5):
        press(page, "Use as seed")
        expect(page.locator(".seeds li")).to_have_count(count)
    page.get_by_label("Name of the feed").fill("Mine")
    go_on(page, "Generate feed", "Mine")
    expect(page.get_by_role("timer")).to_contain_text(":")
    press(page, "More")
    term = check_explanations(
        page, condition, "Paper Explanation", "Feed Explanation", condition == "both"
    )
    term.locator(".i-minus").click()
    page.locator("#refresh .count").click()
    expect(page.locator("#changed")).to_be_visible()

    reopened = open_page(storage_state=page.context.storage_state())
    reopened.goto(f"/study/join/{exploratory.link_code}/")
    expect(reopened.locator("h1")).to_have_text("Mine")

    go_on(page, "Finish", "About the feed")
    for box in page.get_by_role("textbox").all():
        box.fill("Now and then.")
    tick_all(page, 5)
    if condition == "both":
        assert_accessible(page)
    go_on(page, "Continue", "top ten")
    tick_all(page, "relevant")
    go_on(page, "Continue", "Thank you")
    measures = dict(Measure.objects.values_list("name", "value"))
    assert {"LFM1": 1, "LFM2": 1, "Q0": 5, "top-ten-relevant": 1}.items() <= measures.items()
    assert Event.objects.get(details__control="abstract").details["open"] is True


@pytest.mark.parametrize("condition", CONDITIONS)
def test_the_controlled_study(open_page, controlled, condition):
    only_condition(controlled, condition)
    page = open_page(**({"viewport": PHONE} if condition == "local" else {}))
    page.goto(f"/study/join/{controlled.link_code}/")
    go_on(page, "I agree to take part", "How this feed works")
    go_on(page, "Continue", "Which papers belong")
    term = check_explanations(page, condition, "Why This Paper", "Why This Feed", unified=False)
    rating = term.locator(".number").inner_text()
    with page.expect_response("**/annotate/"):
        term.locator(".i-minus").click()
    expect(term.locator(".number")).to_have_text(rating)
    assert_accessible(page)
    tick_all(page, "yes")
    tick_all(page, 7)
    with page.expect_response("**/refresh/"):
        press(page, "Refresh")  # it must not cost the answers
    go_on(page, "Continue", "How would the system rank")
    for card, place in zip(page.locator(".paper").all(), ["First", "Second", "Last"], strict=True):
        card.get_by_label(place).check()
    go_on(page, "Continue", "About this feed")
    tick_all(page, 2)
    go_on(page, "Continue", "Thank you")
    expect(page.locator("#completion-code")).to_have_text(controlled.participants.get().own_code)
    assert Measure.objects.get(name="M1").value == 0
    assert Event.objects.filter(action="inert_click").count() == 2


def test_the_page_moves_on_when_time_is_up(open_page, controlled):
    change(controlled, "steps", "false-positives", minutes=0.02)
    page = open_page()
    page.goto(f"/study/join/{controlled.link_code}/")
    go_on(page, "I agree to take part", "How this feed works")
    go_on(page, "Continue", "How would the system rank")
    expect(page.get_by_text("Time ran out on the previous task")).to_be_visible()
    assert Measure.objects.get().value == 1.2


def page_at(open_page, study, kind, **options):
    step = joined(study).go_on(kind)
    page = open_page(**options)
    page.goto(f"/study/resume/{step.participant.key}/")
    return page


def test_answers_outlast_a_reload_and_a_pause(open_page, exploratory):
    page = page_at(open_page, exploratory, "own_topics")
    with page.expect_response("**/draft/"):
        page.get_by_role("textbox").first.fill("bees")  # and the box is not left
    page.reload()
    expect(page.get_by_role("textbox").first).to_have_value("bees")

    page = page_at(open_page, exploratory, "survey")
    page.locator("[name=Q0][value='3']").check()
    page.locator("textarea").first.fill("One line,\nand another.")
    page.get_by_role("link", name="Pause or withdraw").click()
    page.get_by_role("link", name="Back to the study").click()
    expect(page.locator("[name=Q0][value='3']")).to_be_checked()
    expect(page.locator("textarea").first).to_have_value("One line,\nand another.")


def test_a_slider_counts_only_once_it_is_touched(open_page, controlled):
    change(controlled, "questions", "Q9", answer="slider", low="Unsure", high="Sure")
    page = page_at(open_page, controlled, "survey", has_touch=True)
    slider = page.get_by_role("slider")
    page.locator("label[for=id_Q9]").click()
    place, finger = slider.bounding_box(), page.context.new_cdp_session(page)
    x, y = place["x"] + 0.85 * place["width"], place["y"] + place["height"] / 2
    for kind, heights in [("Start", [y]), ("Move", [y - 40]), ("Move", [y - 80]), ("End", [])]:
        points = [{"x": x, "y": height} for height in heights]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(slider).to_have_value("51")
    press(page, "Continue")
    expect(slider).to_be_focused()  # by the browser, which holds the form back
    assert not Measure.objects.filter(name="Q9").exists()
    with page.expect_response("**/draft/"):
        slider.click()
    page.reload()
    with page.expect_navigation():
        press(page, "Continue")
    assert Measure.objects.get(name="Q9").value in (50, 51)
    codebook = dict(data_files(Results(Study.objects.get())))["codebook.md"].decode()
    assert "(1 is “Unsure”, 100 is “Sure”)" in codebook


def test_a_labellers_marks_are_saved_as_they_are_made(open_page, to_label):
    page = open_page(to_label.labellers.first(), viewport=PHONE)
    page.goto("/admin/studies/presetfeed/")
    page.get_by_role("link", name="Misinformation").click()
    for number, verdict in enumerate(["Relevant", "Not relevant", "Relevant"]):
        page.locator(".to-label").nth(number // 2).get_by_label(verdict, exact=True).check()
    expect(page.locator("#marks [role=status]")).to_contain_text("Papers left: 68")
    assert page.evaluate("document.documentElement.scrollWidth <= window.innerWidth")
    page.goto("/admin/studies/presetfeed/")
    expect(page.locator(".field-left")).to_have_text(["68", "70"])
    assert list(Mark.objects.order_by("id").values_list("relevant", flat=True)) == [False, True]


def test_the_clock_and_finish_stay_in_sight_and_cover_nothing(open_page, exploratory):
    change(exploratory, "steps", "curate", minutes=1)
    page = page_at(open_page, exploratory, "curate")
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.locator(".paper").last.scroll_into_view_if_needed()
        expect(page.get_by_role("timer")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="Finish")).to_be_in_viewport(ratio=1)
        bar, toolbar = (page.locator(name).bounding_box() for name in ("#study", ".toolbar"))
        assert toolbar["y"] == pytest.approx(bar["y"] + bar["height"], abs=1)


def test_no_table_of_a_study_is_cut_off_on_a_phone(open_page, controlled):
    at(controlled, "both", "debrief")
    page = open_page(controlled.owner, viewport=PHONE)
    for name in ("overview", "design", "pools/education", "results"):
        page.goto(f"/admin/studies/study/{controlled.pk}/{name}/")
        overflows = "tables => tables.map((table) => table.scrollWidth > table.clientWidth)"
        assert set(page.locator("table").evaluate_all(overflows)) == {False}


def test_an_experimenter_sets_up_previews_and_opens_a_study(open_page, sample_corpus, experimenter):
    page = open_page(experimenter)
    page.goto("/admin/studies/study/add/")
    page.get_by_label("Name").fill("Pilot")
    page.get_by_label("The exploratory preset").check()
    press(page, "Create the study")
    tabs = page.get_by_label("This study")
    tabs.get_by_text("Design").click()
    page.get_by_role("link", name="Add a question").click()
    page.get_by_label("Key").fill("Q10")
    page.get_by_label("Text:").fill("I enjoyed it.")
    press(page, "Save")
    page.get_by_role("link", name="survey", exact=True).click()
    page.get_by_label("Questions:").fill("Q1\nQ10")
    press(page, "Save")
    expect(page.get_by_text("“Q2”, which no step measures")).to_be_visible()
    page.get_by_role("link", name="declared family").click()
    page.get_by_label("Family of measures").fill("Q1\nQ10")
    press(page, "Save")
    tabs.get_by_text("Overview").click()
    go_on(page, "Preview as a participant", "A study of paper recommendations")
    go_on(page, "I agree to take part", "Your topics")
    press(page, "End the preview")
    page.get_by_label("Personal links admit").fill("Ada\n\nGrace\nAda")
    press(page, "Make personal links")
    press(page, "Open the study")
    expect(page.get_by_text("The study is open")).to_be_visible()
    tabs.get_by_text("Settings").click()
    page.get_by_label("Places").fill("12")
    press(page, "Save")
    tabs.get_by_text("Results").click()
    expect(page.get_by_text("Nobody has finished yet")).to_be_visible()
    study = Study.objects.get()
    assert (study.state, study.places, study.links.count()) == ("open", 12, 2)
    assert study.design.steps["survey"]["questions"] == ["Q1", "Q10"]
