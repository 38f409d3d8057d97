"""Building, opening, asking and extending an index, on the made-up sample papers."""

import shutil
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.samples import sample_records
from ranking import building, features, tokenised
from ranking.building import build_index, extend_index
from ranking.documents import Document
from ranking.index import DamagedIndex, Index
from ranking.matching import locate

PAPERS = [
    Document(2 * n + 2, r.title, r.abstract, r.authors, r.categories, r.published, n, n // 2)
    for n, r in enumerate(sample_records())
]
ODD = Document(9000, "Chain-of-thought for GPUs", "On-policy TTS.", ["Zoë Ångström"], ["csx.Q"])
PAPERS.append(ODD._replace(work=9000))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    build_index(folder, iter(PAPERS))
    return Index(folder)


def assert_same(vectors, others):
    for source, matrix in vectors.items():
        assert matrix.dtype == np.float32
        assert np.array_equal(matrix.indptr, others[source].indptr)
        assert np.array_equal(matrix.indices, others[source].indices)
        assert np.array_equal(matrix.data, others[source].data)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_the_smallest_corpora_answer_everything(tmp_path, count):
    build_index(tmp_path / "small", PAPERS[:count])
    small = Index(tmp_path / "small")
    assert len(small) == small.vocabulary_papers == count
    assert small.rows([2, 3]).tolist() == [0 if count else -1, -1]
    assert small.in_category("none").tolist() == [False] * count
    assert small.spaces["terms"].dot([], []).tolist() == [0] * count
    assert small.spaces["terms"].search("zzz").tolist() == []
    assert_same(small.vectorise(PAPERS[:count]), small.vectors_at(range(count)))
    extend_index(tmp_path / "more", small, PAPERS[:5])
    assert len(Index(tmp_path / "more")) == 5


def test_a_paper_with_no_words_has_an_empty_row(tmp_path):
    build_index(tmp_path, [Document(1, "", "...", ["?"])])
    assert [m.nnz for m in Index(tmp_path).vectors_at([0]).values()] == [0, 0, 0]


def test_papers_are_found_by_key_work_and_category(index):
    assert index.rows([4, 5, 9000, 10**6]).tolist() == [1, -1, 360, -1]
    assert index.rows_of_works({3, 0, 777}).tolist() == [0, 1, 6, 7]
    assert index.published[0] == np.datetime64(PAPERS[0].published)
    assert np.isnat(index.published[-1])
    for name, prefix in [("CS", "cs."), ("cs.ro", "cs.RO")]:
        expected = [any(c.startswith(prefix) for c in paper.categories) for paper in PAPERS]
        assert any(expected)
        assert index.in_category(name).tolist() == expected
    assert not index.in_category("cs.R").any()


def test_vectorising_a_paper_gives_its_row(index):
    assert_same(index.vectorise(PAPERS[::-1]), index.vectors_at(np.arange(len(index))[::-1]))
    assert index.vectorise([Document(0, "", "", ["A Stranger"])])["authors"].nnz == 0


def test_a_title_counts_as_three_mentions(index):
    titled, repeated = Document(0, "robot", "protein"), Document(0, "", "robot, " * 3 + "protein")
    assert index.vectorise([titled])["terms"].nnz == 2
    assert_same(index.vectorise([titled]), index.vectorise([repeated]))


def test_matrices_are_mapped_and_rows_are_at_most_of_unit_length(index):
    for space in index.spaces.values():
        assert not space.by_row.data.flags.writeable
        assert not space.by_column.indices.flags.writeable
        assert np.array_equal(space.by_row.toarray(), space.by_column.toarray())
        assert np.all(space.by_row.power(2).sum(axis=1) <= 1 + 1e-6)


@given(st.lists(st.tuples(st.integers(0, 99), st.floats(-1, 1)), max_size=30))
def test_dot_is_the_weighted_sum_of_columns(index, pairs):
    terms = index.spaces["terms"]
    columns, weights = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    scores = terms.dot(columns, weights)
    assert scores.dtype == np.float32
    assert np.allclose(scores, terms.by_row.toarray()[:, columns] @ np.array(weights), atol=1e-5)


PIECES = "social Media robot grasping chain of thought on policy COVID 19 multi view stereo 3D"


@given(st.lists(st.sampled_from([*PIECES.split(), *" " * 12, *"--.,()'/\n", "www.", "’s"])))
@settings(max_examples=200)
def test_the_terms_located_are_the_terms_counted(index, pieces):
    text, names = "".join(pieces), index.spaces["terms"].names
    counted = {names[column] for column in index.vectorise([Document(0, text)])["terms"].indices}
    assert {name for _, _, name in locate(text, names)} == counted


@pytest.mark.parametrize("few", [0, 50_000])
def test_features_are_found_as_people_type_them(index, monkeypatch, few):
    monkeypatch.setattr(features, "_FEW", few)
    spaces = Index(index.path).spaces
    for space in spaces.values():
        columns = list(range(len(space.names)))
        assert [space.column(name) for name in space.names] == columns
        assert [space.find(label) for label in space.labels] == columns
        assert space.find("nothing like it") is space.find("") is None
    terms, authors = spaces["terms"], spaces["authors"]
    assert terms.names[terms.find(" Language  Models ")] == "language model"
    assert terms.labels[terms.find("tts")] == "TTS"
    assert authors.labels[authors.find("ZOE angstrom")] == "Zoë Ångström"


def test_search_matches_the_starts_of_words_best_first(index):
    terms, authors = index.spaces["terms"], index.spaces["authors"]
    found = [terms.names[column] for column in terms.search("robots")]
    assert found[0] == "robot"
    assert found.index("robot grasping") < found.index("warehouse robot")
    assert [terms.names[column] for column in terms.search("med soc")] == ["social media"]
    assert len(terms.search("obot")) == len(terms.search(" ?")) == 0
    assert [authors.labels[column] for column in authors.search("angs")] == ["Zoë Ångström"]


def test_batches_and_sampling_change_no_row(tmp_path, monkeypatch):
    monkeypatch.setattr(tokenised, "BATCH", 50)
    monkeypatch.setattr(building, "SURVEYED_PAPERS", 200)
    build_index(tmp_path, PAPERS)
    sampled = Index(tmp_path)
    assert_same(sampled.vectorise(PAPERS), sampled.vectors_at(range(361)))


def test_the_same_papers_give_the_same_index(index, tmp_path):
    build_index(tmp_path, PAPERS)
    for path in tmp_path.glob("*.npy"):
        assert path.read_bytes() == (index.path / path.name).read_bytes()
    assert Index(tmp_path).vocabulary_id != index.vocabulary_id


def test_an_extension_changes_no_other_paper(index, tmp_path):
    changed = PAPERS[200]._replace(key=4, published=date(2030, 1, 1))
    new = Document(7, "Robot grasping", "", ["Ada Newcomer", "Zoe Angstrom"], ["new.X"], work=3)
    extend_index(tmp_path, index, [new, changed], removed={2, 12345})
    extended = Index(tmp_path)
    others = [paper.key for paper in PAPERS[2:]]
    assert extended.keys.tolist() == sorted([4, 7, *others])
    assert (extended.vocabulary_id, extended.vocabulary_papers) == (index.vocabulary_id, 361)
    assert_same(extended.vectors_at(extended.rows(others)), index.vectors_at(index.rows(others)))
    assert_same(extended.vectors_at(extended.rows([4, 7])), extended.vectorise([changed, new]))
    assert extended.published[0] == np.datetime64("2030-01-01")
    assert extended.keys[extended.rows_of_works([3])].tolist() == [7, 14, 16]
    assert extended.keys[extended.in_category("new")].tolist() == [7]
    authors = extended.spaces["authors"]
    assert extended.keys[authors.dot(authors.search("newc"), [1]) > 0].tolist() == [7]
    assert authors.frequency[authors.find("Zoë Ångström")] == 2


def test_a_kept_author_stays_without_papers(tmp_path):
    build_index(tmp_path, PAPERS[:3], keep={"authors": {"zoe gone": "Zoë Gone"}})
    authors = Index(tmp_path).spaces["authors"]
    assert authors.labels[authors.column("zoe gone")] == "Zoë Gone"


def test_mistaken_calls_are_refused(index, tmp_path):
    with pytest.raises(ValueError, match="order of key"):
        build_index(tmp_path, PAPERS[::-1])
    with pytest.raises(FileExistsError):
        build_index(index.path, [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(path.read_bytes()[:-1]),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
        lambda path: path.write_bytes(path.read_bytes().replace(b"{", b"[", 1)),
    ],
)
def test_damage_to_any_file_is_reported_on_opening(index, tmp_path, damage):
    shutil.copytree(index.path, tmp_path / "copy")
    for path in list((tmp_path / "copy").iterdir()):
        damage(path)
        with pytest.raises(DamagedIndex, match="cannot be read"):
            Index(path.parent)
        shutil.copy(index.path / path.name, path)
