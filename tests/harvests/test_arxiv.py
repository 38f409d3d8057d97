from dataclasses import replace
from datetime import date

import pytest
from django.core.management import CommandError

from harvests.models import Harvest, Run
from harvests.sources.arxiv_fields import FIELDS, find_field
from papers.corpus import current_corpus
from papers.models import Paper
from tests.harvests.helpers import SAMPLES, days_ago, in_field, stored_titles, titles
from tests.stand_ins.arxiv import SET
from tests.stand_ins.server import Reply, cut_off


@pytest.mark.parametrize(
    "written, oai_set",
    [
        ("cs", "cs"),
        ("cs.LG", "cs:cs:LG"),
        (" CS.lg ", "cs:cs:LG"),
        ("cs:cs:LG", "cs:cs:LG"),
        ("stat.ML", "stat:stat:ML"),
        ("cs.NA", "math:math:NA"),
        ("hep-th", "physics:hep-th"),
        ("astro-ph", "physics:astro-ph"),
        ("astro-ph.CO", "physics:astro-ph:CO"),
        ("physics.soc-ph", "physics:physics:soc-ph"),
        ("q-bio.BM", "q-bio:q-bio:BM"),
    ],
)
def test_categories_as_people_write_them(written, oai_set):
    assert find_field(written).oai_set == oai_set


def test_every_field_has_a_well_formed_set():
    assert all(SET.fullmatch(field.oai_set) for field in FIELDS.values())


def test_a_harvest_reads_every_page_and_indexes_it(harvest, ten_papers):
    assert harvest("arxiv", "cs.LG").endswith("arXiv cs.LG: 10 added.\n")
    assert stored_titles() == titles(ten_papers)
    assert len(current_corpus().index) == 10
    paper, record = Paper.objects.get(arxiv_id=ten_papers[0].arxiv_id), ten_papers[0]
    assert (paper.abstract, paper.published) == (record.abstract, record.published)
    assert tuple(paper.authors) == record.authors


def test_a_cross_listed_paper_is_one_paper(harvest, services):
    services.arxiv.add(in_field(SAMPLES[0], "cs.LG", "stat.ML"))
    services.arxiv.add(in_field(SAMPLES[1], "hep-th"))
    printed = harvest("arxiv", "cs.LG,", "stat.ML", "cs.lg")
    assert printed == "arXiv cs.LG: 1 added.\narXiv stat.ML: 1 unchanged.\n"


def test_the_first_window_is_ninety_days(harvest, services):
    services.arxiv.add(in_field(SAMPLES[0], "cs.LG"), changed=days_ago(91))
    services.arxiv.add(in_field(SAMPLES[1], "cs.LG"), changed=days_ago(90))
    harvest("arxiv", "cs")
    assert stored_titles() == [SAMPLES[1].title]


def test_the_next_run_starts_on_the_day_of_arxivs_last_answer(harvest, services, ten_papers):
    services.arxiv.today = days_ago(1)
    harvest("arxiv", "cs.LG")
    services.arxiv.today = days_ago(0)
    services.arxiv.add(in_field(SAMPLES[10], "cs.LG"), changed=days_ago(1))
    services.arxiv.add(replace(ten_papers[0], title="A Better Title", version=2))
    assert "1 added, 1 updated, 1 unchanged" in harvest("arxiv", "cs.LG")
    assert services.arxiv.requests[-1].params["from"] == str(days_ago(1))
    assert Paper.objects.get(arxiv_id=ten_papers[0].arxiv_id).title == "A Better Title"


def test_an_empty_window_is_no_failure(harvest):
    assert harvest("arxiv", "hep-lat") == "arXiv hep-lat: no records.\n"


def test_a_deleted_record_is_counted_and_passed_over(harvest, services, ten_papers):
    services.arxiv.deleted = {paper.arxiv_id for paper in ten_papers[:3]}
    assert "7 added, 3 skipped" in harvest("arxiv", "cs.LG")


def test_a_control_character_does_not_block_its_page(harvest, services):
    services.arxiv.add(replace(SAMPLES[0], title="Stray\x02 Bytes", categories=("cs.LG",)))
    harvest("arxiv", "cs.LG")
    assert stored_titles() == ["Stray Bytes"]


def stop_on_third_page(harvest, services, *options):
    services.arxiv.then(None, None, *[cut_off] * 3)
    with pytest.raises(CommandError, match="cut off"):
        harvest("arxiv", "cs.LG", *options)
    services.arxiv.requests.clear()


@pytest.mark.parametrize("options", [(), ("--since", "2020")])
def test_a_cut_off_page_fails_and_the_next_run_resumes(harvest, services, ten_papers, options):
    stop_on_third_page(harvest, services, *options)
    assert len(current_corpus().index) == 6
    assert Harvest.objects.get().caught_up is None
    assert "4 added." in harvest("arxiv", "cs.LG", *options)
    assert len(services.arxiv.requests) == 2
    assert stored_titles() == titles(ten_papers)


def test_a_lost_token_restarts_from_the_last_day_stored(harvest, services, ten_papers):
    stop_on_third_page(harvest, services)
    services.arxiv.token_age += 1
    assert "4 added, 1 unchanged" in harvest("arxiv", "cs.LG")
    assert services.arxiv.requests[1].params["from"] == str(ten_papers[5].updated)
    assert stored_titles() == titles(ten_papers)


def test_tokens_that_never_work_end_in_a_failure(harvest, services):
    services.arxiv.page_size = 1
    for record in SAMPLES[:2]:
        services.arxiv.add(in_field(record, "cs.LG"))

    def lose_tokens(reply):
        services.arxiv.token_age += 1
        return reply

    services.arxiv.then(*[lose_tokens] * 50)
    with pytest.raises(CommandError, match="keeps losing its place"):
        harvest("arxiv", "cs.LG")


def test_a_page_that_keeps_coming_back_ends_in_a_failure(harvest, services, ten_papers):
    services.arxiv.then(lambda reply: services.arxiv.then(*[reply] * 50) or reply)
    with pytest.raises(CommandError, match="same page"):
        harvest("arxiv", "cs.LG")


def test_an_error_sent_as_200_fails_one_category_and_not_the_next(harvest, services, ten_papers):
    def bad_argument(reply):
        return Reply(reply.body.replace("noRecordsMatch", "badArgument"))

    services.arxiv.then(bad_argument)
    with pytest.raises(CommandError, match=r"hep-th: failed.*badArgument"):
        harvest("arxiv", "hep-th", "cs.LG")
    assert [run.status for run in Run.objects.order_by("pk")] == ["failed", "done"]


def test_another_since_starts_again_from_that_day(harvest, services, ten_papers):
    assert "2 added" in harvest("arxiv", "cs.LG", "--since", days_ago(2))
    assert "8 added, 2 unchanged" in harvest("arxiv", "cs.LG", "--since", "1999/1/31")
    assert Harvest.objects.get().since == date(1999, 1, 31)


@pytest.mark.parametrize(
    "arguments, complaint",
    [
        (["cs.LG", "cs.LGG"], r"no category “cs.LGG”. Did you mean cs.LG \(Machine Learning\)"),
        (["robotics"], "Did you mean cs.RO"),
        ([","], "Write it like cs.LG"),
        (["cs.LG", "--since", "2999-01-01"], "in the future"),
        (["cs.LG", "--since", "03/04/2026"], "not a date like"),
        (["cs.LG", "--since", "2026-02-30"], "not a date like"),
        (["cs.LG", "--offline"], "offline"),
    ],
)
def test_a_refused_command_contacts_and_follows_nothing(harvest, services, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        harvest("arxiv", *arguments)
    assert not services.arxiv.requests
    assert not Harvest.objects.exists()
