"""A reader's records come in: each is matched with a shared paper, kept privately, or skipped."""

from collections.abc import Sequence

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from more_itertools import chunked

from accounts.models import User
from common.errors import Refusal
from common.jobs import enqueue_unless_waiting
from feeds.models import MAX_NAME_LENGTH
from library.models import Entry, Import
from library.private import store_records
from library.tasks import look_up_imported_ids
from library.titles import with_titles_found
from papers import rows
from papers.formats import read_pasted, read_upload
from papers.models import Paper
from papers.records import Record, Skipped
from papers.text import one_line, paragraphs
from papers.upsert import BATCH_SIZE, Outcome


def import_upload(owner: User, files: Sequence[UploadedFile]) -> Import:
    if len(files) != 1:
        raise Refusal("Choose one file. Several can go together in a zip.")
    name = files[0].name or ""
    return _import(owner, name, read_upload(files[0], name), "file")


def import_text(owner: User, text: str) -> Import:
    return _import(owner, "Pasted list", read_pasted(text), "text")


@transaction.atomic
def import_papers(owner: User, name: str, papers: Sequence[Paper]) -> Import:
    """For papers that the reader picked here. The caller has checked that they may see them."""
    if not papers:
        raise Refusal("Tick at least one paper.")
    source = _new_import(owner, name or "Picked papers")
    Entry.objects.bulk_create(
        Entry(source=source, position=f"paper {number}", paper=paper, status=Entry.Status.MATCHED)
        for number, paper in enumerate(papers, 1)
    )
    return source


def _new_import(owner: User, name: str) -> Import:
    return Import.objects.create(owner=owner, name=one_line(name)[:MAX_NAME_LENGTH] or "Upload")


def _import(owner: User, name: str, items: list[Record | Skipped], noun: str) -> Import:
    if not items:
        raise Refusal(f"The {noun} holds no records.")
    source = _new_import(owner, name)
    first_positions: dict[int, str] = {}
    for batch in chunked(items, BATCH_SIZE):
        _store(source, with_titles_found(batch, source.owner_id), first_positions)
    if not settings.OFFLINE and source.entries.filter(lookup=Entry.Lookup.WAITING).exists():
        enqueue_unless_waiting(look_up_imported_ids)
    return source


@transaction.atomic
def _store(source: Import, items: list[Record | Skipped], first_positions: dict[int, str]) -> None:
    outcomes = store_records(source.owner, items)
    papers = {p.pk: p for p in rows.papers_with("id", {o.paper_id for o in outcomes if o.paper_id})}
    entries = []
    for item, outcome in zip(items, outcomes, strict=True):
        entry = Entry(source=source, position=one_line(item.position), paper_id=outcome.paper_id)
        if outcome.paper_id and isinstance(item, Record):
            entry.note, entry.read = paragraphs(item.note), item.read
            _describe(entry, outcome, papers[outcome.paper_id], first_positions)
        else:
            entry.status, entry.reason = Entry.Status.SKIPPED, one_line(outcome.reason)
        entries.append(entry)
    Entry.objects.bulk_create(entries)


def _describe(
    entry: Entry, outcome: Outcome, paper: Paper, first_positions: dict[int, str]
) -> None:
    is_new = outcome.status == "added" and paper.owner_id
    entry.status = Entry.Status.ADDED if is_new else Entry.Status.MATCHED
    if paper.pk in first_positions:
        entry.reason = f"The same paper as {first_positions[paper.pk]}."
    elif paper.owner_id and not is_new:
        entry.reason = "It was among your private records already."
    first_positions.setdefault(paper.pk, entry.position)
    if paper.owner_id and not paper.abstract and (paper.arxiv_id or paper.doi):
        entry.lookup = Entry.Lookup.WAITING
