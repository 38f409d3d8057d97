import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from django.db import connection
from django_tasks_db.models import DBTaskResult

from common.errors import Unavailable
from papers import generations, keeping
from papers.corpus import corpus_named, current_corpus, frozen_corpus
from papers.indexing import update_index
from papers.models import Paper
from papers.records import Record
from papers.samples import sample_records
from papers.signals import index_updated
from papers.status import index_status
from papers.tasks import request_index_update, update_the_index
from papers.upsert import upsert

ZEBRAS = Record("Counting zebras", "Robot grasping for zebras.", ("Ann Lee",))


@pytest.fixture(autouse=True)
def _own_registries(monkeypatch):
    monkeypatch.setattr(keeping, "_feature_keepers", [])
    monkeypatch.setattr(keeping, "_generation_holders", [])


def titles(query, corpus=None):
    found = (corpus or current_corpus()).search(query, user=None, limit=25)
    return [paper.title for paper in found.papers]


def next_generation(number=0):
    upsert([replace(ZEBRAS, title=f"Counting {number} zebras")])
    return update_index().name


def test_an_empty_installation_has_an_empty_corpus(db):
    assert update_index() is None
    corpus = current_corpus()
    assert len(corpus.index) == 0
    assert corpus.search("", user=None, limit=25) == (0, [])
    assert corpus.vectors([])["terms"].shape[0] == 0
    assert corpus_named(corpus.name) is corpus
    assert index_status().built is None


def test_new_papers_join_under_the_same_vocabulary_and_share_files(sample_corpus):
    announced = []

    def note(corpus, **_):
        announced.append(corpus.name)

    index_updated.connect(note)
    upsert([ZEBRAS])
    assert (titles("zebras"), index_status().waiting) == ([], 1)
    update_index()
    corpus = current_corpus()
    assert announced == [corpus.name]
    assert (titles("zebras"), titles("zebras", sample_corpus)) == ([ZEBRAS.title], [])
    assert corpus.index.vocabulary_id == sample_corpus.index.vocabulary_id
    assert update_index() is None
    stores = generations.folder_of(corpus.name).glob("search/*.store")
    assert sorted(path.stat().st_nlink for path in stores) == [1, 2]
    status = index_status()
    assert (status.papers, status.waiting, len(generations.names())) == (361, 0, 2)


def test_the_vocabulary_is_chosen_afresh_after_growth_by_a_fifth(add_papers):
    vocabularies = []
    for size in (50, 59, 60):
        add_papers(sample_records()[:size])
        vocabularies.append(current_corpus().index.vocabulary_papers)
    assert vocabularies == [50, 50, 60]


def test_kept_features_enter_the_vocabulary_and_stay(sample_corpus):
    keeping.keep_features(lambda: {"terms": {"zebra": "zebras"}})
    assert update_index().index.spaces["terms"].column("zebra") is not None
    assert update_index() is None
    assert update_index(full=True).index.spaces["terms"].column("zebra") is not None


def test_private_records_stay_out_but_have_vectors(sample_corpus, owner):
    twin = replace(sample_records()[4], authors=("Somebody Else",))
    [private] = upsert([twin], owner=owner)
    assert update_index() is None
    corpus = update_index(full=True)
    assert len(corpus.index) == 360
    rows = corpus.vectors([private.paper_id, 9, 10**9, 5])["terms"].toarray()
    np.testing.assert_allclose(rows[0], rows[3], atol=1e-6)
    np.testing.assert_array_equal(rows[1], corpus.index.vectors_at([8])["terms"].toarray()[0])
    assert rows[0].any() and not rows[2].any()


def test_edits_and_deletions_arrive_but_a_frozen_corpus_stays(sample_corpus, owner):
    edited, deleted = sample_corpus.papers([1, 2])
    originals = [edited.record(), deleted.record()]
    edited.title = "Zebras at last"
    edited.save(update_fields=["title"])
    deleted.delete()
    [added] = upsert([Record("Okapis, so that the count stays")])
    corpus = update_index()
    assert titles("zebras") == ["Zebras at last"]
    assert originals[1].title not in titles(originals[1].title)
    assert corpus.index.rows([1, 2, added.paper_id]).tolist() == [0, -1, 359]
    assert corpus.searcher.num_docs == 360
    frozen = frozen_corpus(sample_corpus.name)
    assert [paper.record() for paper in frozen.papers([1, 2, added.paper_id])] == originals
    assert titles(originals[1].title, frozen)[0] == originals[1].title
    assert frozen.papers([3])[0].document() == corpus.papers([3])[0].document()


def test_the_last_paper_can_be_deleted(add_papers):
    add_papers([ZEBRAS])
    Paper.objects.all().delete()
    assert len(update_index().index) == 0
    assert titles("") == []
    assert update_index() is None


@pytest.mark.parametrize("full", [True, False])
def test_changes_during_a_build_are_in_the_next(sample_corpus, full):
    def interfere(done, total):
        paper = Paper.objects.get(id=1)
        paper.title = "Okapis edited"
        paper.save()
        Paper.objects.filter(id=2).delete()
        upsert([Record("Okapis added")])

    upsert([ZEBRAS])
    update_index(full, progress=interfere)
    corpus = update_index()
    assert sorted(titles("okapis")) == ["Okapis added", "Okapis edited"]
    assert corpus.index.keys.tolist() == sorted(Paper.objects.values_list("id", flat=True))
    assert corpus.searcher.num_docs == 361


def test_a_failed_build_leaves_nothing_behind(sample_corpus):
    def fail(done, total):
        raise OSError("No space left on device")

    upsert([ZEBRAS])
    with pytest.raises(OSError, match="No space"):
        update_index(progress=fail)
    assert {path.name for path in generations.folder_of("").glob("*/")} == {sample_corpus.name}
    update_index()
    assert titles("zebras") == [ZEBRAS.title]


def test_builders_at_once_make_one_generation(transactional_db, sample_corpus):
    def build(_):
        try:
            return update_index()
        finally:
            connection.close()

    upsert([ZEBRAS])
    with ThreadPoolExecutor(3) as pool:
        assert sum(corpus is not None for corpus in pool.map(build, range(3))) == 1


def test_old_generations_go_after_an_hour_unless_held(sample_corpus, monkeypatch):
    keeping.hold_generations(lambda: [sample_corpus.name])
    old, current = next_generation(1), next_generation(2)
    assert corpus_named(old).name == old
    later = time.time() + generations.KEEP_SECONDS + 1
    monkeypatch.setattr(generations.time, "time", lambda: later)
    update_index()
    assert generations.names() == [current, sample_corpus.name]
    assert corpus_named(old) is corpus_named("../index") is None


def test_a_busy_harvest_keeps_few_generations_and_prefers_those_in_use(sample_corpus, monkeypatch):
    made = [next_generation(number) for number in range(3)]
    assert len(generations.names()) == 4
    time.sleep(0.02)  # file times are coarse
    corpus_named(made[0])
    monkeypatch.setattr(generations, "KEEP_BYTES", 0)
    assert [next_generation(3), made[2], made[0]] == generations.names()


def spoil(path, data):
    path.unlink()  # the file may be shared with another generation, or mapped
    path.write_bytes(data)


DAMAGES = {
    "lost": lambda path: path.unlink(),
    "cut": lambda path: spoil(path, path.read_bytes()[:-9]),
    "overwritten": lambda path: spoil(path, b"\xff" * path.stat().st_size),
}


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("files", ["manifest.json", "ranking/*.npy", "search/*.idx"])
def test_a_damaged_generation_falls_back_and_is_rebuilt(sample_corpus, files, damage):
    broken = next_generation()
    DAMAGES[damage](max(generations.folder_of(broken).glob(files), key=os.path.getsize))
    assert current_corpus().name == sample_corpus.name
    assert "damaged" in index_status().problem
    assert DBTaskResult.objects.get().task.call() == "The index now has 361 papers."
    assert titles("zebras") == ["Counting 0 zebras"]
    assert broken not in generations.names()


def test_a_missing_index_says_so_and_is_rebuilt(sample_corpus):
    shutil.rmtree(generations.folder_of(""))
    for _ in range(2):
        with pytest.raises(Unavailable, match="being built"):
            current_corpus()
    DBTaskResult.objects.get().task.call()
    assert len(current_corpus().index) == 360


def test_one_waiting_job_serves_many_requests(transactional_db):
    request_index_update()
    request_index_update()
    assert DBTaskResult.objects.get().task_path == update_the_index.module_path
