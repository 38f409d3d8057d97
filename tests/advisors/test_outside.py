import json
from dataclasses import replace

import pytest
from django_tasks_db.models import DBTaskResult

from advisors import tasks
from advisors.finder import Finder
from advisors.keywords import find_keyword
from advisors.models import Article, Scholar
from advisors.outside import scholars, wikipedia_api
from harvests.sources.http import ServiceError
from papers.samples import TOPICS, sample_records
from tests.fixtures.advisors import MUSIC, named, papers_by, ranked
from tests.stand_ins.server import Reply

ON_GRASPING = " ".join(sample_records()[n].abstract for n in TOPICS["robot grasping"][:2])
ON_PROTEINS = sample_records()[TOPICS["protein design"][0]].abstract


def about(api, keyword):
    return api.get("/api/v1/advisors/keywords/about/", {"keyword": keyword}).data


def entry(api, keyword):
    about(api, keyword)
    tasks.read_wikipedia.call()
    return about(api, keyword)["wikipedia"]


def test_an_entry_describes_and_scores_its_keyword(sample_corpus, outside, api):
    outside.wikipedia.add("Grasp", f"{ON_GRASPING} {ON_PROTEINS} <b>Bold</b>")
    outside.wikipedia.redirects["Grasping"] = "Grasp"
    before = ranked(api, "grasping")
    assert about(api, "grasping")["wikipedia"] is None
    assert not outside.wikipedia.requests
    assert DBTaskResult.objects.filter(task_path=tasks.read_wikipedia.module_path).exists()
    assert entry(api, "grasping")["licence"] == "CC BY-SA 4.0"
    page = api.get("/advisors/about/", {"keyword": "grasping"}).content.decode()
    assert "https://en.wikipedia.org/wiki/Grasp" in page
    assert "creativecommons.org/licenses/by-sa" in page

    designer = sample_records()[TOPICS["protein design"][0]].authors[0]
    gain = named(ranked(api, "grasping"), designer)[0]["score"]
    assert gain > 0.3 + sum(each["score"] for each in named(before, designer))
    frozen = Finder(generation=sample_corpus.name)
    _, [best, *_] = frozen.rank({find_keyword(frozen.atlas, "grasping"): 5})
    assert sum(best.parts.values()) == before[0]["score"]

    article = Article.objects.get(keyword="grasping")
    article.wrong = True
    article.save()
    assert ranked(api, "grasping") == before


@pytest.mark.parametrize(
    "first", [{"extract": ON_PROTEINS}, {"extract": ON_GRASPING, "disambiguation": True}]
)
def test_another_sense_of_the_word_is_passed_over(sample_corpus, outside, api, first):
    outside.wikipedia.add("Grasping", **first)
    outside.wikipedia.add("Grasping at straws", ON_GRASPING)
    assert entry(api, "grasping") is None
    Article.objects.all().delete()
    outside.wikipedia.add("Grasping (robotics)", ON_GRASPING)
    assert entry(api, "grasping")["title"] == "Grasping (robotics)"


def test_links_and_categories_lift_a_recommendation(sample_corpus, outside, api):
    def recommended():
        finder = Finder()
        found = finder.recommended({find_keyword(finder.atlas, "grasping"): 5}, 300)
        return [keyword.name for keyword in found]

    wanted = {"differential privacy", "beat tracking"}
    assert not wanted & set(recommended())
    music = " ".join(r.abstract for r in sample_records() if "beat tracking" in r.title.lower())
    outside.wikipedia.links_a_reply = 2
    links = ["Arm", "Claw", "Differential privacy (computing)"]
    outside.wikipedia.add("Grasping", ON_GRASPING, links, ["Skills"])
    outside.wikipedia.add("Beat tracking", music, categories=["Skills"])
    assert entry(api, "grasping")
    assert entry(api, "beat tracking")
    assert wanted <= set(recommended())


def test_wikipedia_is_asked_once_and_patiently(sample_corpus, outside, api):
    about(api, "grasping")
    outside.wikipedia.then(*[Reply({"error": {"code": "ratelimited"}})] * 3)
    with pytest.raises(ServiceError, match="busy"):
        tasks.read_wikipedia.call()
    assert tasks.read_wikipedia.call() == "Found entries for 0 of 1 keywords."
    outside.wikipedia.requests.clear()
    assert tasks.read_wikipedia.call().endswith("of 100 keywords.")  # now the commonest ones
    assert all(
        "grasping" not in r.params.get("titles", "").split("|") for r in outside.wikipedia.requests
    )


def test_openalex_adds_what_it_knows_and_no_more(add_papers, outside, api):
    records = papers_by(["Ada Active", "Ben Blank", "Una Unknown"], MUSIC, 3)
    records = [replace(each, arxiv_id=f"2601.0000{n}") for n, each in enumerate(records, 1)]
    add_papers(records + papers_by(["Ida Known"], MUSIC, 3, author_ids=("A3",)))
    listed = replace(records[1], doi="10.48550/arxiv.2601.00002", author_ids=("A1", "A2", ""))
    outside.openalex.add(listed)
    outside.add_author("A1", "Ada Active", 1200, 14, 0, "Example University")
    outside.add_author("A2", "Ben Blank")
    outside.add_author("A4", "Ida Known", 7)
    outside.openalex.merged["A3"] = "A4"
    ranked(api, "music")
    assert not outside.openalex.requests
    assert tasks.look_up_researchers.call() == "OpenAlex knew 3 of 4 researchers."
    assert tasks.look_up_researchers.call() == "OpenAlex knew 0 of 0 researchers."
    assert outside.openalex.credits == 1000

    ada, ben, una, ida = (
        named(ranked(api, "music"), name)[0] for name in (*records[0].authors, "Ida Known")
    )
    assert [ada[key] for key in ("citations", "h_index", "i10_index")] == [1200, 14, 0]
    assert ada["affiliation"] == "Example University"
    assert {"OpenAlex", "ORCID"} < ada["links"].keys()
    assert not {"citations", "h_index", "affiliation"} & {*ben, *una}
    assert ida["links"]["OpenAlex"] == "https://openalex.org/A4"
    pages = [api.get("/advisors/details/", {"advisor": each["id"]}).content for each in (ada, ben)]
    assert [b"h-index" in page for page in pages] == [True, False]


def test_offline_nothing_is_asked_for(sample_corpus, api):
    ranked(api, "grasping")
    about(api, "grasping")
    assert not (Scholar.objects.exists() or Article.objects.exists())
    assert tasks.read_wikipedia.call() == tasks.look_up_researchers.call() == "The site is offline."


def test_recorded_replies(real_data, outside):
    replies = real_data / "replies"
    author = scholars._fields(json.loads((replies / "openalex/author_2025.json").read_text()))
    assert (author["affiliation"], author["h_index"]) == ("OurResearch", 17)
    for name, count in (("v2_redirect", 1), ("v2_disambiguation", 0)):
        body = json.loads((replies / f"wikipedia/{name}.json").read_text())
        body.pop("continue", None)
        outside.wikipedia.then(Reply(body))
        query = body["query"]
        asked = [step["from"] for step in query.get("redirects", ())] or [
            query["pages"][0]["title"]
        ]
        assert len(wikipedia_api.pages(asked[:1])) == count
