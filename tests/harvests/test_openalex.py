from dataclasses import replace

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from harvests.models import Harvest
from harvests.sources.openalex_works import abstract_text, work_record
from papers.models import Paper
from tests.harvests.helpers import SAMPLES, days_ago, stored_titles, titles


def add_work(services, number, age, links=("T1",), **fields):
    record = replace(SAMPLES[number], published=days_ago(age))
    return services.openalex.add(record, links, **fields)


@pytest.fixture
def seven_works(services):
    services.openalex.page_size = 3
    services.openalex.add_entity("T1", "Misinformation")
    return [add_work(services, number, age=number * 20) for number in range(7)]


@pytest.mark.parametrize(
    "option, text",
    [("--topic", "t1"), ("--institution", "https://openalex.org/I2"), ("--author", " A3 ")],
)
def test_each_kind_of_id_selects_its_works(harvest, services, option, text):
    wanted = add_work(services, 0, age=5, links=["T1", "I2", "A3"])
    add_work(services, 1, age=5, links=["T9"])
    harvest("openalex", option, text)
    assert stored_titles() == [wanted.title]


def test_a_search_stays_text(harvest, services):
    add_work(services, 0, age=5, title="Cats & dogs, type:x|y")
    add_work(services, 1, age=5)
    harvest("openalex", "--search", "cats  & dogs, type:x|y")
    assert stored_titles() == ["Cats & dogs, type:x|y"]


def test_later_runs_read_an_overlapping_window(harvest, services, seven_works):
    assert "7 added." in harvest("openalex", "--topic", "T1")
    add_work(services, 7, age=29)
    assert "1 added, 2 unchanged." in harvest("openalex", "--topic", "T1")


def test_once_a_month_works_that_came_very_late_are_found(harvest, services, seven_works):
    harvest("openalex", "--topic", "T1")
    late = add_work(services, 7, age=300)
    Harvest.objects.update(caught_up=days_ago(31))
    harvest("openalex", "--topic", "T1")
    harvest("openalex", "--topic", "T1")
    assert late.title in stored_titles()
    assert Harvest.objects.get().resume_from == days_ago(30)


def test_an_authors_whole_work_is_read_every_time(harvest, services):
    for number in range(2):
        add_work(services, number, age=9000, links=["A1"])
        assert "1 added" in harvest("openalex", "--author", "A1")


@pytest.mark.parametrize("cursor_age, outcome", [(0, "4 added."), (1, "4 added, 3 unchanged.")])
def test_a_spent_budget_resumes_later(harvest, services, seven_works, cursor_age, outcome):
    services.openalex.credits = 1
    with pytest.raises(CommandError, match=r"postponed, 3 added\. Today's OpenAlex budget"):
        harvest("openalex", "--topic", "T1")
    services.openalex.credits, services.openalex.cursor_age = 100, cursor_age
    assert outcome in harvest("openalex", "--topic", "T1")
    assert stored_titles() == titles(seven_works)


def test_only_a_null_cursor_ends_a_listing(harvest, services, seven_works):
    services.openalex.then(lambda reply: replace(reply, body={**reply.body, "results": []}))
    assert "4 added" in harvest("openalex", "--topic", "T1")


def test_a_quiet_topic_is_no_failure(harvest, services):
    services.openalex.add_entity("T1", "Misinformation")
    assert "no records" in harvest("openalex", "--topic", "T1")


def test_an_unknown_id_is_an_error_and_not_an_empty_harvest(harvest):
    with pytest.raises(CommandError, match="OpenAlex has no author A404"):
        harvest("openalex", "--author", "A404")


def test_a_merged_id_leads_to_its_successor(harvest, services, seven_works):
    services.openalex.merged["T5"] = "T1"
    assert "7 added" in harvest("openalex", "--topic", "T5")


def test_retracted_and_untitled_works_are_skipped(harvest, services):
    add_work(services, 0, age=1, is_retracted=True)
    add_work(services, 1, age=1, title=None)
    assert "2 skipped" in harvest("openalex", "--topic", "T1")


def test_a_preprint_and_its_article_are_one_paper(harvest, services, ten_papers):
    article = replace(ten_papers[0], title="Retitled", doi="10.5555/x", published=days_ago(1))
    services.openalex.add(article, ["T1"])
    harvest("arxiv", "cs.LG")
    harvest("openalex", "--topic", "T1")
    assert Paper.objects.count() == 10
    assert Paper.objects.get(doi="10.5555/x").arxiv_id == article.arxiv_id


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        ([], "Say what to harvest"),
        (["--author", "I1"], "not an OpenAlex author id"),
        (["--topic", "T1,is_oa:true"], "not an OpenAlex topic id"),
        (["--search", " "], "at least one word"),
        (["--search", "x" * 1001], "at most 1,000 characters"),
    ],
)
def test_bad_requests_are_refused_before_any_is_sent(harvest, services, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        harvest("openalex", *arguments)
    assert not services.openalex.requests


@given(st.lists(st.sampled_from(["to", "be", "or", "not"])), st.integers(1, 3))
def test_an_inverted_abstract_reads_back_despite_gaps(words, stride):
    index = {}
    for position, word in enumerate(words):
        index.setdefault(word, []).append(position * stride)
    assert abstract_text(index) == " ".join(words)


@pytest.mark.parametrize(
    "sent, stored",
    [
        ("CO<sub>2</sub> in <i>E. coli</i>", "CO2 in E. coli"),
        ("R&amp;D &lt;i&gt;in vivo&lt;/i&gt;", "R&D in vivo"),
        ("When n<k and k>2, cut&copy", "When n<k and k>2, cut&copy"),
    ],
)
def test_publishers_markup_goes_and_text_stays(sent, stored):
    assert work_record({"title": sent}).title == stored


def test_nulls_placeholders_and_arxivs_doi():
    record = work_record(
        {
            "title": "A work",
            "doi": "https://doi.org/10.48550/arxiv.2501.90001",
            "publication_date": "2025-01-01",
            "primary_location": {"source": None, "landing_page_url": "javascript:alert(1)"},
            "locations": None,
            "authorships": [
                {"author": {"id": "https://openalex.org/A9999999999"}, "raw_author_name": "Wen Li"},
                {"author": None},
                {"author": {"id": "https://openalex.org/A1", "display_name": "Zoë Fenwright"}},
            ],
        }
    )
    assert (record.arxiv_id, record.doi, record.url) == ("2501.90001", "", "")
    assert (record.authors, record.author_ids) == (("Wen Li", "Zoë Fenwright"), ("", "A1"))
    assert record.date_precision == "year"
