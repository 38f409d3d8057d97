from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from papers import upsert as upserting
from papers.models import Clock, Paper
from papers.records import Record
from papers.signals import papers_replaced
from papers.upsert import upsert

pytestmark = pytest.mark.django_db

ARXIV = Record(
    title="Pre-training Robots to Grasp",
    abstract="Robots learn to grasp.",
    authors=("Zoë Kowalski", "Ann Lee"),
    published=date(2025, 3, 4),
    categories=("cs.RO",),
    arxiv_id="2503.00001",
    version=1,
    updated=date(2025, 3, 5),
)
CITED = Record(title="PRETRAINING robots to grasp.", authors=("Z. Kowalski",))
DOI = "10.1000/grasp"


def statuses(records, **options):
    return [outcome.status for outcome in upsert(records, **options)]


def everything_stored():
    return list(Paper.objects.order_by("id").values()), Clock.now()


@pytest.fixture
def replacements():
    seen = []

    def note(successors, **_):
        assert connection.in_atomic_block
        for old, new in successors.items():
            assert Paper.objects.filter(id__in=[old, new.id]).count() == 2
            seen.append((old, new.id))

    papers_replaced.connect(note)
    yield seen
    papers_replaced.disconnect(note)


def test_a_record_is_stored_whole_and_once():
    first, second = upsert([ARXIV, ARXIV])
    assert (first.status, second.status, second.paper_id) == ("added", "matched", first.paper_id)
    assert Paper.objects.get(id=first.paper_id).record() == ARXIV
    before = everything_stored()
    assert statuses([ARXIV]) == ["matched"]
    assert everything_stored() == before


def test_a_newer_version_updates_the_row_and_an_older_does_not():
    newer = replace(ARXIV, title="Grasping", abstract="New.", authors=("Ann Lee",), version=2)
    [outcome] = upsert([ARXIV])
    arrived = Paper.objects.get().arrived
    assert statuses([newer]) == ["updated"]
    assert statuses([replace(ARXIV, updated=date(2026, 1, 1))]) == ["matched"]
    paper = Paper.objects.get()
    assert (paper.id, paper.record(), paper.arrived) == (outcome.paper_id, newer, arrived)


@pytest.mark.parametrize("stored_version", [0, 1])
def test_a_newer_version_needs_no_date(stored_version):
    newer = replace(ARXIV, abstract="New.", version=2, updated=None)
    stored = replace(ARXIV, version=stored_version)
    assert statuses([stored, newer, stored, newer]) == ["added", "updated", "matched", "matched"]


def test_without_versions_the_later_listing_wins_but_keeps_the_first_date():
    listed = replace(ARXIV, version=0, published=date(2025, 3, 1), date_precision="month")
    later = replace(listed, abstract="Later.", updated=date(2025, 9, 1))
    earlier = replace(listed, abstract="Earlier.", updated=date(2025, 6, 1))
    assert statuses([ARXIV, later, earlier]) == ["added", "updated", "matched"]
    paper = Paper.objects.get()
    assert (paper.abstract, paper.version, paper.date_label) == ("Later.", 1, "4 Mar 2025")


@pytest.mark.parametrize(
    "other",
    [
        CITED,
        replace(CITED, authors=("Kowalski",)),
        replace(CITED, authors=("Kowalski Zoe",)),
        replace(CITED, authors=()),
        Record(title="Another title", doi=DOI),
        Record(title="Another title", arxiv_id=ARXIV.arxiv_id, doi="10.1000/other"),
    ],
)
def test_one_paper_from_several_sources(other):
    first, second = upsert([replace(ARXIV, doi=DOI), other])
    assert first.paper_id == second.paper_id
    assert Paper.objects.get().record() == replace(ARXIV, doi=DOI)


INTRODUCTION = Record(title="Introduction", authors=("Ann Lee",), published=date(2020, 1, 1))
SHORT = replace(INTRODUCTION, title="Deep learning")


@pytest.mark.parametrize(
    ("one", "other", "same_work"),
    [
        (ARXIV, replace(ARXIV, arxiv_id="2504.00002"), True),
        (replace(ARXIV, doi=DOI), replace(ARXIV, arxiv_id="2504.00002", doi=DOI), True),
        (replace(CITED, doi=DOI), replace(CITED, doi="10.1000/other"), True),
        (ARXIV, replace(CITED, authors=("Ann Lee",)), False),
        (ARXIV, replace(CITED, authors=("B. Kowalski",)), False),
        (ARXIV, replace(CITED, title="Pre-training Robots to Grasp++"), False),
        (INTRODUCTION, replace(INTRODUCTION, authors=("Bo Chen",)), False),
        (INTRODUCTION, replace(INTRODUCTION, authors=()), False),
        (INTRODUCTION, replace(INTRODUCTION, venue="Another book"), False),
        (INTRODUCTION, replace(INTRODUCTION, published=date(2021, 1, 1)), False),
        (replace(INTRODUCTION, doi=DOI), replace(INTRODUCTION, doi="10.1000/other"), False),
        (SHORT, replace(SHORT, published=date(2015, 1, 1)), True),
        (SHORT, replace(SHORT, authors=()), False),
        (Record(title="深度学习"), Record(title="机器学习"), False),
    ],
)
def test_different_papers_stay_apart(one, other, same_work):
    assert statuses([one, other]) == ["added", "added"]
    assert (Paper.objects.values("work").distinct().count() == 1) == same_work
    assert statuses([other, one]) == ["matched", "matched"]


def test_a_title_alone_does_not_choose_between_two_works():
    rival = replace(CITED, authors=("Bo Chen",))
    assert statuses([ARXIV, rival, Record(title=ARXIV.title)]) == ["added"] * 3


@pytest.mark.parametrize("step", [1, -1])
def test_each_source_adds_what_it_knows_in_either_order(step):
    catalogued = replace(
        CITED,
        abstract="A much longer but garbled abstract from a catalogue.",
        authors=("A. Lee", "Z. Kowalski"),
        author_ids=("A2", "A1"),
        published=date(2026, 1, 1),
        updated=date(2026, 6, 1),
        arxiv_id=ARXIV.arxiv_id,
        openalex_id="W1000",
        doi=DOI,
        venue="Robotics",
    )
    upsert([ARXIV, catalogued, replace(CITED, arxiv_id=ARXIV.arxiv_id, version=3)][::step])
    gained = {"openalex_id": "W1000", "doi": DOI, "venue": "Robotics", "author_ids": ("A1", "A2")}
    assert Paper.objects.get().record() == replace(ARXIV, **gained)


@pytest.mark.parametrize("batch_size", [1, 100])
def test_a_record_can_prove_that_two_rows_are_one(replacements, monkeypatch, batch_size):
    monkeypatch.setattr(upserting, "BATCH_SIZE", batch_size)
    journal = Record(title="The journal's title", doi=DOI, venue="Robotics")
    outcomes = upsert([journal, ARXIV, replace(ARXIV, doi=DOI)])
    paper = Paper.objects.get()
    assert paper.record() == replace(ARXIV, doi=DOI, venue="Robotics")
    assert {outcome.paper_id for outcome in outcomes} == {paper.id}
    assert [new for _, new in replacements] == [paper.id]


def test_unusable_records_are_skipped_in_their_place():
    unsafe = Record(title="Safe\0 text", url="javascript:alert(1)")
    outcomes = upsert([Record(doi=DOI), unsafe, replace(ARXIV, version=10**6)])
    assert [outcome.status for outcome in outcomes] == ["skipped", "added", "skipped"]
    assert outcomes[0] == (None, "skipped", "It has no title.")
    assert Paper.objects.get().record() == Record(title="Safe text")


def test_a_reader_links_to_a_shared_paper_without_altering_it(owner):
    [shared] = upsert([ARXIV])
    before = everything_stored()
    mine = [replace(ARXIV, version=9, abstract="Mine.", doi=DOI), Record(arxiv_id=ARXIV.arxiv_id)]
    assert upsert([*mine, CITED], owner=owner) == [(shared.paper_id, "matched", "")] * 3
    assert everything_stored() == before


def test_a_pasted_short_title_finds_its_paper_but_a_generic_one_does_not(owner):
    upsert([SHORT, INTRODUCTION])
    pasted = [Record(title="deep learning"), Record(title="Introduction")]
    assert statuses(pasted, owner=owner) == ["matched", "added"]


def test_readers_never_share_a_private_record(owner, stranger):
    assert statuses([ARXIV, ARXIV], owner=owner) == ["added", "matched"]
    assert statuses([ARXIV], owner=stranger) == ["added"]
    assert Paper.objects.visible_to(owner).get().owner == owner
    assert not Paper.objects.visible_to(None).exists()


def test_a_bare_identifier_is_filled_in_later(owner):
    bare, other, empty = upsert([Record(doi=DOI), Record(doi="10.1000/b"), Record()], owner=owner)
    assert (bare.status, other.status, empty.status) == ("added", "added", "skipped")
    assert str(Paper.objects.get(id=bare.paper_id)) == DOI
    assert Paper.objects.values("work").distinct().count() == 2
    assert upsert([replace(ARXIV, doi=DOI)], owner=owner) == [(bare.paper_id, "updated", "")]
    assert Paper.objects.get(id=bare.paper_id).record() == replace(ARXIV, doi=DOI)


def test_the_public_version_replaces_private_records_and_takes_nothing_from_them(
    owner, stranger, replacements
):
    [mine] = upsert([replace(CITED, venue="My secret notes")], owner=owner)
    [theirs] = upsert([Record(arxiv_id=ARXIV.arxiv_id)], owner=stranger)
    [public] = upsert([ARXIV])
    assert replacements == [(mine.paper_id, public.paper_id), (theirs.paper_id, public.paper_id)]
    assert Paper.objects.get().record() == ARXIV


def test_a_look_up_can_show_that_a_private_record_is_a_shared_paper(owner, replacements):
    [public] = upsert([ARXIV])
    [bare] = upsert([Record(doi=DOI)], owner=owner)
    assert upsert([replace(CITED, doi=DOI)], owner=owner) == [(public.paper_id, "matched", "")]
    assert replacements == [(bare.paper_id, public.paper_id)]


@st.composite
def sightings(draw):
    """One of three papers, as any source might know it."""
    number, version = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    title, doi, arxiv_id = f"A study of subject {number}", f"10.1000/{number}", f"2503.0000{number}"
    preprint = replace(
        ARXIV,
        title=title,
        abstract=f"Version {version}.",
        arxiv_id=arxiv_id,
        version=version,
        updated=date(2025, 3, version),
    )
    catalogued = replace(CITED, title=title.upper(), doi=doi, openalex_id=f"W100{number}")
    options = [preprint, replace(preprint, doi=doi), catalogued, replace(CITED, title=title)]
    return number, draw(st.sampled_from(options))


@settings(max_examples=40)
@given(st.lists(sightings(), max_size=10))
def test_any_order_gives_one_row_a_paper_and_a_second_run_changes_nothing(seen):
    with transaction.atomic():
        records = [record for _, record in seen]
        ids = [outcome.paper_id for outcome in upsert(records)]
        pairs = set(zip((number for number, _ in seen), ids, strict=True))
        assert len(pairs) == len(dict(seen)) == Paper.objects.count()
        for record, paper_id in zip(records, ids, strict=True):
            assert Paper.objects.get(id=paper_id).version >= record.version
        before = everything_stored()
        assert upsert(records) == [(paper_id, "matched", "") for paper_id in ids]
        assert everything_stored() == before
        transaction.set_rollback(True)


def test_writers_at_once_make_no_doubles(transactional_db, monkeypatch):
    monkeypatch.setattr(upserting, "BATCH_SIZE", 10)
    records = [replace(ARXIV, arxiv_id=f"2503.{number:05}") for number in range(100)]

    def write(step):
        try:
            return [outcome.paper_id for outcome in upsert(records[::step])][::step]
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        first, second, third = pool.map(write, [1, 1, -1])
    assert first == second == third
    stored = dict(Paper.objects.values_list("id", "arxiv_id"))
    assert [stored.pop(each) for each in first] == [record.arxiv_id for record in records]
    assert not stored
