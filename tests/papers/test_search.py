from datetime import date

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from common.errors import Refusal
from papers.corpus import current_corpus
from papers.indexing import update_index
from papers.models import Paper
from papers.records import Record


def record(title, abstract, authors, year, category, **more):
    published = year and date(year, 6, 15)
    return Record(title, abstract, tuple(authors), published, categories=(category,), **more)


RECORDS = {
    "rag": record("RAG for Libraries", "We retrieve.", ["Łukasz Søren"], 2025, "cs.CL"),
    "ragged": record("Ragged Tensors", "Written in C++.", ["Yang Chen", "Li Liu"], 2026, "cs.PL"),
    "mention": record("Answering Questions", "We use RAG.", ["Yang Liu"], 2024, "cs.CL"),
    "storage": record(
        "Storage Systems", "Two case studies of children.", ["Ann Williams"], 2023, "cs.DB"
    ),
    "kernels": record(
        "Kernel Methods",
        "Neural networks need pretraining on GPUs.",
        ["Bernhard Schölkopf", "William I. Jordan"],
        1997,
        "stat.ML",
        arxiv_id="solv-int/9701001",
        doi="10.1000/kernel(97)",
    ),
    "survey": record(
        "Kernel Methods: Kernel Methods, a Survey",
        "A network of neural cells; pre-training in C.",
        ["Bo Chen"],
        2022,
        "cs.LG",
        arxiv_id="2206.00001",
    ),
    "odd": record("Year: One -Less 360", "Alzheimer's 深度学习", ["Иван Петров"], None, "q-bio"),
}


@pytest.fixture
def ids(add_papers):
    return dict(zip(RECORDS, (paper.id for paper in add_papers(RECORDS.values())), strict=True))


@pytest.fixture
def search(ids):
    names = {paper_id: name for name, paper_id in ids.items()}

    def search(query, user=None, **options):
        found = current_corpus().search(query, user=user, limit=25, **options)
        assert found.count == len(found.papers)
        return " ".join(names.get(paper.id, paper.title) for paper in found.papers)

    return search


EXPECTED = {
    "words": {
        "RAG": "rag mention ragged",
        "RAG ": "rag mention",
        "rag librar": "rag",
        "ra": "ragged rag",
        "librar rag": "",
        "library ": "rag",
        "case studi": "storage",
        "childr": "storage",
        "gpu ": "kernels",
        "C++": "ragged",
        "alzheimer ": "odd",
        "学习": "odd",
        "?!": "",
    },
    "names": {
        "scholkopf": "kernels",
        "SCHÖLK": "kernels",
        "lukasz soren": "rag",
        "петр": "odd",
        "yang liu": "mention ragged",
        'author:"Liu, Yang"': "mention",
        'author:"chen li"': "",
        'author:"William Jordan"': "kernels",
        '"William Jordan"': "kernels",
        "author:williams": "storage",
        "author:chen": "ragged survey",
    },
    "phrases": {
        '"neural network"': "kernels",
        "“neural networks”": "kernels",
        '"storage sy': "storage",
        '"storage syst': "storage",
        '"systems storage"': "",
        "pre-training": "survey kernels",
        "pre-train": "survey",
    },
    "filters": {
        "title:rag ": "rag",
        "rag -libraries": "mention",
        'kernel -"a survey"': "kernels",
        "kernel -author:chen": "kernels",
        "Cat:CS.cl": "rag mention",
        "cat:cs year:2024-": "ragged rag mention",
        "-cat:cs": "kernels odd",
        "year:-2022": "survey kernels",
        "year:2023-2024": "mention storage",
        "year:2024-2023": "",
        "storage year:20": "storage",
        "storage author:": "storage",
    },
    "titles and identifiers": {
        "kernel methods": "kernels survey",
        "Year: One -Less 360": "odd",
        "kernel -methods": "",
        "arXiv:2206.00001v3": "survey",
        "https://arxiv.org/pdf/solv-int/9701001v1": "kernels",
        "https://doi.org/10.1000/KERNEL(97)": "kernels",
        "": "ragged rag mention storage survey kernels odd",
    },
}


@pytest.mark.parametrize("kind", EXPECTED)
def test_queries(search, kind):
    assert {query: search(query) for query in EXPECTED[kind]} == EXPECTED[kind]


def test_a_paper_by_its_own_id(search, ids):
    assert search(f"https://example.org/papers/{ids['storage']}/") == "storage"
    assert search(f"{ids['storage']} ") == "storage"


def test_filters_as_arguments_bind_every_match(search):
    assert search("rag", category="cs.cl", since=date(2025, 6, 15)) == "rag"
    assert search("", until=date(2022, 6, 15)) == "survey kernels"
    assert search("Kernel Methods", category="cs") == "survey"
    assert search("2206.00001", category="stat") == ""


def test_only_the_owner_finds_a_private_record(search, add_papers, owner, stranger):
    [mine] = add_papers([Record("RAG diary", published=date(2025, 12, 1))], owner=owner)
    assert search("rag ", owner) == "RAG diary rag mention"
    assert search("year:2025-", owner) == "ragged RAG diary rag"
    for query in ("diary", str(mine.id), f"http://localhost/papers/{mine.id}/"):
        assert search(query, stranger) == search(query) == ""
    mine.title = "RAG journal"
    mine.save()
    assert search("journal", owner) == "RAG journal"
    mine.delete()
    assert search("journal", owner) == ""


def test_a_deleted_paper_is_not_found_even_before_the_next_index(search, ids):
    Paper.objects.filter(id=ids["rag"]).delete()
    assert search("rag ") == "mention"


@pytest.mark.parametrize("query", ["", "model", "gra", "model -grasping", "for m"])
def test_pages_have_no_repeats_or_gaps(sample_corpus, query):
    count, papers = sample_corpus.search(query, user=None, limit=1000)
    assert count == len(set(papers)) == len(papers) > 7
    pages = [
        sample_corpus.search(query, user=None, limit=7, offset=offset)
        for offset in (*range(0, count, 7), 2**31)
    ]
    assert [paper for page in pages for paper in page.papers] == papers
    assert {page.count for page in pages} == {count}


def test_a_long_query_is_refused(search):
    assert search("x" * 1000) == search("é" * 1000) == ""
    with pytest.raises(Refusal, match="1,000 characters"):
        search("x" * 1001)


PIECES = st.sampled_from(["author:", "title:", "year:", "cat:", '"', "-", " ", "c++", "2020", "k"])


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(PIECES | st.text(st.characters(), max_size=6)).map("".join))
@example("BERT: pre-training AND (x OR [y")
@example("a-" * 500)
@example("ﷺ" * 1000)
@example("9" * 18)
@example("𐐨" * 56 + "ies")
@example("한" * 60)
@example("\ud800\0")
def test_any_text_is_a_query(search, owner, query):
    assert set(search(query, owner).split()) <= RECORDS.keys()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("B. Schölkopf", {"kernels"}),
        ('author:"Schölkopf, B."', {"kernels"}),
        ('author:"Y Liu" ', {"mention", "ragged"}),
        ('author:"Z. Schölkopf"', set()),
        ("storage OR tensors OR libraries", {"storage", "ragged", "rag"}),
        ("kernel survey OR cat:stat.ML", {"kernels", "survey"}),
        ("storage OR", {"storage"}),
        ("less360", {"odd"}),
    ],
)
def test_initials_alternatives_and_run_together_numbers(search, query, expected):
    assert set(search(query).split()) == expected


def test_counts_follow_an_edit(search, ids):
    assert search("libraries") == "rag"
    paper = Paper.objects.get(id=ids["rag"])
    paper.title = "RAG for Archives"
    paper.save()
    update_index()
    assert search("rag ") == "rag mention"
    assert search("libraries") == ""
