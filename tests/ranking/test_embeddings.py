import numpy as np
import pytest

from ranking.embeddings import Embeddings
from ranking.encoder import Encoder, EncoderError
from tests.fixtures.ranking import SAMPLE_DOCUMENTS

VECTORS = np.array([[1, 0, 0], [0, -0.6, 0.8]])


@pytest.fixture
def store(tmp_path):
    return Embeddings(tmp_path / "new" / "model.embeddings")


def test_a_reader_sees_what_is_written_later(store):
    reader = Embeddings(store.path)
    assert reader.missing([7, 2]) == [7, 2]
    store.write([7, 0], VECTORS)
    assert reader.vectors([7, 0]) == pytest.approx(VECTORS, abs=1e-4)
    assert reader.missing([900, 7, 2, 0]) == [900, 2]


def test_forgetting_leaves_the_others(store):
    store.forget([1])
    store.write([1, 2], VECTORS)
    store.forget([1, 50])
    assert store.missing([1, 2, 50]) == [1, 50]


def test_another_models_vectors_are_refused(store):
    store.write([1, 2], VECTORS)
    with pytest.raises(ValueError, match="3 numbers, not 2"):
        store.write([1], np.array([[1.0, 0]]))
    assert store.vectors([1, 2]) == pytest.approx(VECTORS, abs=1e-4)


def test_a_vector_has_unit_length_and_depends_on_its_paper_alone(tiny_model):
    encoder = Encoder(str(tiny_model), offline=True)
    vectors = encoder.embed(SAMPLE_DOCUMENTS[:3])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert np.array_equal(encoder.embed(SAMPLE_DOCUMENTS[1:2])[0], vectors[1])
    assert vectors[0] @ vectors[1] < 0.99


def test_a_long_abstract_is_cut(tiny_model):
    paper = SAMPLE_DOCUMENTS[0]
    papers = [paper._replace(abstract=paper.abstract * 9 + end) for end in ("", " protein" * 500)]
    assert np.array_equal(*Encoder(str(tiny_model), offline=True).embed(papers))


@pytest.mark.parametrize("name", ["tokenizer.json", "model.onnx"])
@pytest.mark.parametrize("damage", ["missing", "corrupt"])
def test_a_broken_model_is_named(tiny_model, tmp_path, name, damage):
    for file in tiny_model.iterdir():
        (tmp_path / file.name).write_bytes(b"?" if file.name == name else file.read_bytes())
    if damage == "missing":
        (tmp_path / name).unlink()
    with pytest.raises(EncoderError, match=str(tmp_path)):
        Encoder(str(tmp_path), offline=True)


def test_a_model_that_is_not_downloaded_is_named_offline(tiny_model):
    with pytest.raises(EncoderError, match="made-up/model"):
        Encoder("made-up/model", offline=True)
