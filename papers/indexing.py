"""Making the next index generation from the database."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from django.conf import settings
from more_itertools import chunked

from papers import generations, rows
from papers.corpus import RANKING, SEARCH, Corpus, open_generation
from papers.generations import Damaged, Manifest
from papers.keeping import Features, features_to_keep, held_generations
from papers.models import Clock, Paper
from papers.search import storage
from papers.search.schema import search_document
from papers.signals import index_updated
from ranking.building import build_index, extend_index
from ranking.documents import Document

GROWTH_BEFORE_NEW_VOCABULARY = 1.2

Progress = Callable[[int, int], object]  # papers read so far, and papers to read


class _Changes(NamedTuple):
    written: list[int]  # the ids of new and edited papers, ascending
    removed: list[int]


def update_index(full: bool = False, progress: Progress | None = None) -> Corpus | None:
    """Makes and returns the next generation, or returns None if nothing has changed."""
    with generations.writer_lock():
        generations.prune(held_generations())
        base, damaged = _newest_intact()
        corpus = _next_generation(None if full else base, bool(damaged), progress)
        held = held_generations()
        for name in set(damaged) - held:
            generations.remove(name)
        generations.prune(held)
    if corpus:
        index_updated.send(None, corpus=corpus)
    return corpus


def _newest_intact() -> tuple[Corpus | None, list[str]]:
    damaged: list[str] = []
    for name in generations.names():
        try:
            return open_generation(name), damaged
        except Damaged:
            damaged.append(name)
    return None, damaged


def _next_generation(base: Corpus | None, repair: bool, progress: Progress | None) -> Corpus | None:
    # Read first: whatever is committed from here on has a later stamp, and is in the next update.
    stamp = Clock.now()
    count = Paper.objects.count_shared()
    keep = features_to_keep()
    if base and stamp >= base.manifest.stamp and _vocabulary_serves(base, count, keep):
        changes = _changes_since(base, count)
        if not (changes.written or changes.removed or repair):
            return None
        manifest = Manifest(stamp, base.manifest.vocabulary_size, base.manifest.kept)
        return _build(manifest, base, changes, {}, _counter(progress, len(changes.written)))
    if not count and not generations.names():
        return None
    kept = {source: sorted(features) for source, features in keep.items()}
    manifest = Manifest(stamp, settings.VOCABULARY_SIZE, kept)
    return _build(manifest, None, _Changes([], []), keep, _counter(progress, count))


def _vocabulary_serves(base: Corpus, count: int, keep: Features) -> bool:
    chosen_on = base.index.vocabulary_papers
    if count > chosen_on and count >= chosen_on * GROWTH_BEFORE_NEW_VOCABULARY:
        return False
    # A term can be annotated while a build that drops it is under way.
    return base.manifest.vocabulary_size == settings.VOCABULARY_SIZE and all(
        base.index.spaces[source].column(name) is not None
        for source, features in keep.items()
        for name in features.keys() - base.manifest.kept.get(source, [])
    )


def _changes_since(base: Corpus, count: int) -> _Changes:
    shared = Paper.objects.shared().values_list("id", flat=True)
    written = sorted(shared.filter(stamp__gt=base.manifest.stamp))
    # Deletions leave no row behind, but they show in the count.
    if len(base.index) + np.count_nonzero(base.index.rows(written) < 0) == count:
        return _Changes(written, [])
    present = np.fromiter(shared.iterator(rows.CHUNK), np.int64)
    unindexed = present[base.index.rows(present) < 0].tolist()
    removed = np.setdiff1d(base.index.keys, present, assume_unique=True).tolist()
    return _Changes(sorted({*written, *unindexed}), removed)


def _build(
    manifest: Manifest,
    base: Corpus | None,
    changes: _Changes,
    keep: Features,
    counter: Callable[[Iterable[Paper]], Iterator[Paper]],
) -> Corpus:
    base_search = generations.folder_of(base.name) / SEARCH if base else None
    with generations.draft() as folder:
        with storage.writing(folder / SEARCH, base_search) as writer:

            def documents(papers: Iterable[Paper]) -> Iterator[Document]:
                """One pass feeds both indexes, so they hold the same papers."""
                for paper in counter(papers):
                    if base:
                        writer.delete_documents_by_term("id", paper.id)
                    writer.add_document(search_document(paper))
                    yield paper.document()

            if base:
                for paper_id in changes.removed:
                    writer.delete_documents_by_term("id", paper_id)
                papers = documents(_shared_papers_among(changes.written))
                extend_index(folder / RANKING, base.index, papers, removed=changes.removed)
            else:
                papers = documents(rows.shared_papers())
                size = manifest.vocabulary_size
                build_index(folder / RANKING, papers, vocabulary_size=size, keep=keep)
        return open_generation(generations.publish(folder, manifest))


def _shared_papers_among(ids: list[int]) -> Iterator[Paper]:
    for chunk in chunked(ids, rows.CHUNK):
        yield from (paper for paper in rows.papers_in_order(chunk) if not paper.owner_id)


def _counter(progress: Progress | None, total: int) -> Callable[[Iterable[Paper]], Iterator[Paper]]:
    def counted(papers: Iterable[Paper]) -> Iterator[Paper]:
        for done, paper in enumerate(papers, 1):
            yield paper
            if progress and (done % 500 == 0 or done == total):
                progress(done, max(done, total))

    return counted
