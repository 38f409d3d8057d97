import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking.folding import author_name
from ranking.matching import locate
from ranking.words import Kind, read, term_name


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("user", ["user", "Users", "USER", "user's", "users’"]),
        ("llm", ["LLM", "LLMs", "llms"]),
        ("gpu", ["GPU", "GPUs", "gpus"]),
        ("policy", ["policy", "Policies"]),
        ("bias", ["bias", "biases"]),
        ("loss", ["loss", "losses"]),
        ("cache", ["cache", "caches"]),
        ("mesh", ["mesh", "meshes"]),
        ("matrix", ["matrix", "matrices"]),
        ("robotics", ["robotics"]),
        ("time series", ["time series", "time-series", "timeseries"]),
        ("neural network", ["neural networks", "NEURAL NETWORKS"]),
        ("fine tuning", ["fine-tuning", "Fine Tuning", "finetuning", "fine‑tuning"]),
        ("multiagent", ["multi-agent", "multi agent", "Multiagent"]),
        ("optimization", ["optimisation", "optimizations"]),
        ("schrodinger bridge", ["Schrödinger bridges", "Schro\u0308dinger Bridge"]),
        ("3d", ["3D", "3-D"]),
        ("3dgs", ["3DGS"]),
        ("covid 19", ["COVID-19", "Covid 19"]),
        ("c++", ["C++", "(C++),"]),
        ("c#", ["C#"]),
        ("gpt 3.5", ["GPT-3.5", "GPT-3.5."]),
        ("q&a", ["Q&A"]),
        ("нейронный", ["Нейронный"]),
        ("हिन्दी", ["हिन्दी"]),
    ],
)
def test_spellings_of_one_term_share_its_name(name, spellings):
    assert {term_name(spelling) for spelling in spellings} == {name}


@pytest.mark.parametrize(
    "noise", [r"\textbf{}", r"$\sim$", "https://github.com/a/b-c", "me@example.org", "x.io/page"]
)
def test_commands_and_addresses_hold_no_words(noise):
    assert term_name(noise) == ""


@pytest.mark.parametrize("word", ["rapidly", "sharply", "findings", "suggests", "outperformed"])
def test_filler_is_known_in_its_forms(word):
    assert read(word)[1] == Kind.FILLER


@pytest.mark.parametrize("word", ["anomaly", "assembly", "supply", "butterfly", "DoS", "3D", "5G"])
def test_words_that_only_look_like_filler_are_content(word):
    assert read(word)[1] == Kind.CONTENT


def test_an_author_is_one_name_however_it_is_written():
    written = ["Łukasz Bjørn-Süß", "lukasz bjorn suss", "Bjørn-Süß, Łukasz"]
    assert set(map(author_name, written)) == {"lukasz bjorn suss"}
    assert author_name("张伟") != author_name("章伟")


def marked(text, *names):
    return [text[start:end] for start, end, _ in locate(text, names)]


def test_mentions_are_located_as_they_are_written():
    text = "Élan: (Social-Media) users’ LLM-based storage; RAG."
    assert marked(text, "social media", "social", "user", "llm", "rag", "elan") == [
        *["Élan", "Social-Media", "Social", "users", "LLM", "RAG"]
    ]


@pytest.mark.parametrize("between", [". ", ", ", ": ", " (", " of ", " the ", " - ", "/", r" \x "])
def test_no_pair_crosses_punctuation_or_another_word(between):
    assert marked(f"social{between}media", "social media") == []


def test_a_function_word_needs_its_hyphen_in_a_pair():
    assert marked("On-policy data, and work on policy.", "on policy") == ["On-policy"]


def test_a_set_phrase_hides_its_words():
    assert marked("State-of-the-art real-world art", "art", "world") == ["art"]


@given(st.text(st.characters(), max_size=40))
def test_any_text_can_be_named_and_searched(text):
    name = term_name(text)
    assert all(0 <= start < end <= len(text) for start, end, _ in locate(text, [name, "a"]))
