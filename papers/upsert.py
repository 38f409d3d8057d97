"""The one way in for papers, whatever file or service they come from."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from django.db import transaction
from django.utils import timezone
from more_itertools import chunked

from accounts.models import User
from papers import rows
from papers.identifiers import web_url
from papers.matching import Evidence, Pool, evidence, stored_candidates
from papers.merging import content, merge
from papers.models import LIST_FIELDS, RECORD_FIELDS, TEXT_FIELDS, Authority, Clock, Paper
from papers.records import Record, Skipped
from papers.signals import papers_replaced

BATCH_SIZE = 2_000  # a transaction of about a tenth of a second, which other writers wait for
_LONGEST = {"arxiv_id": 40, "openalex_id": 20, "doi": 500}
_HIGHEST_VERSION = 2**15 - 1

Status = Literal["added", "updated", "matched", "skipped"]


class Outcome(NamedTuple):
    paper_id: int | None  # None if the record was skipped
    status: Status
    reason: str = ""


def upsert(
    records: Iterable[Record | Skipped], *, owner: User | None = None, sample: bool = False
) -> list[Outcome]:
    """Stores the records, and tells what became of each, in order. It does not update the index.

    With an owner, a record links to a shared paper without altering it, or else becomes private.
    """
    owner_id = owner.pk if owner else None
    outcomes: list[Outcome] = []
    successors: dict[int, int] = {}
    for chunk in chunked(records, BATCH_SIZE):
        faults = [_fault(record, owner_id) for record in chunk]
        papers = [
            _as_paper(record, owner_id, sample)
            for record, fault in zip(chunk, faults, strict=True)
            if isinstance(record, Record) and not fault
        ]
        with transaction.atomic():
            stored = iter(_Batch(papers, owner_id).store(successors))
        outcomes += [Outcome(None, "skipped", fault) if fault else next(stored) for fault in faults]
    # A later record can prove that an earlier one's paper was another's double.
    for position, outcome in enumerate(outcomes):
        while outcome.paper_id in successors:
            outcomes[position] = outcome = outcome._replace(paper_id=successors[outcome.paper_id])
    return outcomes


def _fault(record: Record | Skipped, owner_id: int | None) -> str:
    if isinstance(record, Skipped):
        return record.reason
    if not record.title.strip(" \0"):
        if not owner_id:
            return "It has no title."
        if not (record.arxiv_id or record.doi or record.openalex_id):
            return "It has no title, arXiv id or DOI."
    if any(len(getattr(record, name)) > most for name, most in _LONGEST.items()):
        return "Its identifier is too long to be a real one."
    if not 0 <= record.version <= _HIGHEST_VERSION:
        return f"Its version, {record.version}, cannot be a real one."
    return ""


def _as_paper(record: Record, owner_id: int | None, sample: bool) -> Paper:
    values = {name: getattr(record, name) for name in RECORD_FIELDS}
    for name in TEXT_FIELDS:  # PostgreSQL stores no NUL
        values[name] = values[name].replace("\0", "")
    for name in LIST_FIELDS:
        values[name] = [each.replace("\0", "") for each in values[name]]
    values["url"] = values["url"] and web_url(values["url"])
    values.update(id=None, owner_id=owner_id, is_sample=sample, authority=int(_authority(record)))
    paper = rows.paper_from(values)  # its stamp and time of arrival are set when it is written
    paper.set_fingerprints()
    return paper


def _authority(record: Record) -> Authority:
    if record.openalex_id:
        return Authority.CATALOGUE
    # A bibliography may give an arXiv id, but not the rest of what arXiv says of a paper.
    complete = record.updated or (record.version and record.abstract and record.categories)
    return Authority.ARXIV if record.arxiv_id and complete else Authority.BIBLIOGRAPHY


class _Batch:
    """Works out in memory what some records change, then writes it all at once."""

    def __init__(self, incoming: Sequence[Paper], owner_id: int | None) -> None:
        self.clock = Clock.locked()
        self.incoming = incoming
        stored = stored_candidates(incoming)
        self.shared = Pool(paper for paper in stored if not paper.owner_id)
        # The private records that a shared paper may replace in this batch.
        self.private = [
            paper for paper in stored if paper.owner_id and owner_id in (None, paper.owner_id)
        ]
        self.writable = Pool(self.private) if owner_id else self.shared
        self.added: list[Paper] = []
        self.edited: dict[int, Paper] = {}
        self.changed: dict[int, Paper] = {}  # those edited in a way that the index must follow
        self.replaced: list[tuple[Paper, Paper]] = []

    def store(self, successors: dict[int, int]) -> list[Outcome]:
        placed = [self._place(paper) for paper in self.incoming]
        replaced = {id(old) for old, _ in self.replaced}
        for record in self.private:
            if id(record) not in replaced and (public := self.shared.matches(record)):
                self.replaced.append((record, public[0]))
        self._write()
        staying = {old.id: new for old, new in self.replaced}
        for old_id in staying:
            while staying[old_id].id in staying:
                staying[old_id] = staying[staying[old_id].id]
            successors[old_id] = staying[old_id].id
        if staying:
            papers_replaced.send(Paper, successors=staying)
            Paper.objects.filter(pk__in=staying).only("id").delete()
        return [Outcome(paper.id, status) for paper, status in placed]

    def _place(self, incoming: Paper) -> tuple[Paper, Status]:
        matches = self.writable.matches(incoming)
        if incoming.owner_id and (public := self.shared.matches(incoming)):
            for double in matches:
                self._replace(double, public[0])
            return public[0], "matched"
        if not matches:
            self.writable.add(incoming)
            self.added.append(incoming)
            return incoming, "added"
        paper, *others = matches
        changed = self._merge(paper, incoming)
        for other in others:
            if evidence(paper, other) > Evidence.TITLE_ALONE:
                self._merge(paper, other)
                self._replace(other, paper)
                changed = True
        return paper, "updated" if changed else "matched"

    def _merge(self, paper: Paper, other: Paper) -> bool:
        before, source_before = content(paper), (paper.authority, paper.updated)
        merge(paper, other)
        changed = content(paper) != before
        if changed:
            self.writable.add(paper)
            self.changed[id(paper)] = paper
        if paper.id and (changed or (paper.authority, paper.updated) != source_before):
            self.edited[paper.id] = paper
        return changed

    def _replace(self, old: Paper, new: Paper) -> None:
        self.writable.remove(old)
        self.replaced.append((old, new))

    def _write(self) -> None:
        if self.added or self.changed:
            stamp = self.clock.tick()
            for paper in (*self.added, *self.changed.values()):
                paper.stamp = stamp
        if self.added:
            now = timezone.now()
            for paper in self.added:
                paper.arrived = now
            rows.insert(self.added)
        if self.edited:
            rows.update(list(self.edited.values()))
