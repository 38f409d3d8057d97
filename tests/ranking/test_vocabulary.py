"""What becomes a term. All papers here are made up."""

import random
import string
from itertools import islice

import pytest

from papers.formats import read_records
from papers.samples import sample_records
from ranking.building import build_index
from ranking.documents import Document
from ranking.index import Index


@pytest.fixture
def terms_of(tmp_path):
    def build(texts, **options):
        documents = (Document(key, *text) for key, text in enumerate(texts))
        build_index(tmp_path / "index", documents, **options)
        return Index(tmp_path / "index").spaces["terms"]

    return build


def test_three_papers_give_their_topics_and_nothing_else(terms_of):
    texts = [
        (
            "Large language models for COVID-19",
            r"We propose a novel method. Findings suggest that \textit{users} rapidly improve.",
        ),
        (
            "3D scans in C++",
            "Our state-of-the-art methods outperform it: https://git.example.org/x",
        ),
        ("Grippers and users", "Results show 2.5x gains for the user. Grippers help."),
    ]
    assert set(terms_of(texts).names) == {
        *["language", "language model", "covid 19", "user", "3d", "scan", "3d scan", "c++"],
        "gripper",
    }


def test_a_term_is_shown_as_it_is_usually_written(terms_of):
    abstract = (
        "On fine-tuning of LLMs, with fine-tuning for LLMs. Finetuning of an LLM is Bayesian."
    )
    terms = terms_of([("Fine Tuning Of An LLM", f"{abstract} On Kalman filters.")] * 5)
    assert {"fine-tuning", "LLMs", "Kalman filters"} <= set(terms.labels)
    assert [name for name in terms.names if "tuning" in name] == ["fine tuning"]


def test_pieces_of_longer_phrases_are_left_out(terms_of):
    abstract = "On graph neural networks, Monte Carlo, and retrieval-augmented generation. " * 2
    names = set(terms_of([("", abstract)] * 20 + [("", "On neural fields.")] * 40).names)
    assert {"neural network", "monte carlo", "retrieval augmented generation"} <= names
    assert not names & {"graph neural", "monte", "carlo", "augmented generation"}


def test_a_verb_on_no_list_is_known_by_its_place(terms_of):
    names = set(terms_of([("", "We whittle the spoon. They whittle a spoon.")] * 20).names)
    assert names == {"spoon"}


def test_a_rare_word_needs_papers_that_resemble_each_other(terms_of):
    draw = random.Random(1)
    fields = [
        ["".join(draw.choices(string.ascii_lowercase, k=6)) + "on" for _ in range(6)]
        for _ in range(40)
    ]
    texts = [(", ".join(fields[n % 40]), ", ".join(fields[n % 40])) for n in range(2000)]
    for n in range(10):
        texts[n] = (f"{texts[n][0]}, trap", f"{texts[n][1]}, trap")
        texts[40 * n + 20] = (f"{texts[20][0]}, antigen", f"{texts[20][1]}, antigen")
    names = set(terms_of(texts).names)
    assert "antigen" in names
    assert "trap" not in names


def test_other_languages_give_their_words(terms_of):
    texts = [
        ("Нейронные сети и графы", "Графы для химии."),
        ("Les réseaux et la chimie", "Une étude des réseaux."),
        ("图神经网络", "图神经网络。" + "很长" * 500),
        ("🙂 \x00 \ud800", ""),
    ]
    labels = {label.lower() for label in terms_of(texts).labels}
    assert {"графы", "réseaux", "chimie", "图神经网络"} <= labels
    assert not labels & {"и", "для", "les", "des"}


def test_kept_terms_stay_within_the_size(terms_of):
    texts = [(record.title, record.abstract) for record in sample_records()]
    kept = {"quokka": "quokkas", "method": "methods"}
    terms = terms_of(texts, vocabulary_size=20, keep={"terms": kept})
    assert len(terms.names) == 20
    assert terms.labels[terms.column("quokka")] == "quokkas"
    assert terms.frequency[terms.column("quokka")] == 0
    assert terms.frequency[terms.column("method")] > 0


def test_real_papers_give_topics(terms_of, real_data):
    with (real_data / "arxiv" / "part-1.jsonl.gz").open("rb") as file:
        terms = terms_of(
            (paper.title, paper.abstract) for paper in islice(read_records(file), 8000)
        )
    for topic in ["language models", "3D", "C++", "chain of thought", "federated learning"]:
        assert terms.find(topic) is not None, topic
    for noise in ["large language", "findings suggest", "rapidly", "art methods", "github", "sean"]:
        assert terms.find(noise) is None, noise
    assert all(label.count(" ") < 2 for label in terms.labels)


def test_pieces_of_formulas_are_not_terms(terms_of):
    abstract = "On K-12, with at most n-1, or the max, or log². It is for K-12."
    names = set(terms_of([("Tutors for K-12", abstract)] * 5).names)
    assert names == {"tutor", "k 12"}
