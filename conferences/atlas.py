"""A conference's vocabulary, vectors and topics: derived, on disk, and shared by every process.

It has an index of its own, so nothing of a programme enters the corpus or its search.
"""

import shutil
from collections.abc import Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from scipy.sparse import csr_array

from common.caches import Memory, OpenFolders
from common.locks import exclusively
from conferences import works
from conferences.atlas_building import build_atlas
from conferences.models import Conference, Talk
from conferences.models.programme import new_token
from papers.corpus import Corpus, current_corpus
from ranking.folding import fold
from ranking.index import DamagedIndex, Index, Vectors
from ranking.sparse import parts_in
from ranking.storage import open_folder
from ranking.tuners.profiles import Lens, Profiles

MOST_OPEN = 6
MOST_READERS = 500


class Atlas:
    """Talks are in the programme's order, and people in that of their ids."""

    def __init__(self, folder: Path) -> None:
        facts, self._arrays = open_folder(folder / "arrays")
        self.index = Index(folder / "index")
        self.built = datetime.fromisoformat(facts["built"])
        self.corpus_name, self._vocabulary_id = facts["corpus"], facts["vocabulary_id"]
        self.talk_ids, self.person_ids = self._get("talk_ids"), self._get("person_ids")
        self.talks, self.authorship = self._get("talks"), self._get("authorship")
        self.lens = Lens(*(self._get(f"lens.{name}") for name in Lens._fields))
        self.profiles = Profiles(*(self._get(f"people.{name}") for name in Profiles._fields))
        self.talk_rows = {key: row for row, key in enumerate(self.talk_ids.tolist())}
        self._readers = Memory(MOST_READERS)
        self._in_corpus = {source: self._get(f"corpus.{source}") for source in facts["sources"]}

    def talks_in(self, corpus: Corpus) -> Vectors:
        """The talks as a feed sees them, over the corpus's features."""
        if corpus.index.vocabulary_id != self._vocabulary_id:
            self._in_corpus = corpus.index.vectorise(works.documents(self._stored_talks()))
            self._vocabulary_id = corpus.index.vocabulary_id
        # Under one vocabulary columns keep their places, but new authors add to them.
        return {
            source: _with_width(matrix, len(corpus.index.spaces[source].idf))
            for source, matrix in self._in_corpus.items()
        }

    def profiles_of(self, oeuvres: Sequence[works.Oeuvre]) -> Profiles:
        return works.profiles(self.lens, works.summed_vectors(self.index, oeuvres), oeuvres)

    def profile_of(self, oeuvre: works.Oeuvre) -> Profiles:
        """Remembered, since a reader's every slider move needs it."""
        key = oeuvre.name, *((work.pk, getattr(work, "stamp", None)) for work in oeuvre.works)
        return self._readers.remembered(key, lambda: self.profiles_of([oeuvre]))

    @cached_property
    def texts(self) -> list[str]:
        """What a search of the talks looks through."""
        return [
            fold(" ".join([t.title, t.abstract, *t.keywords, *t.author_names, t.venue, ""]))
            for t in self._stored_talks()
        ]

    def _stored_talks(self) -> list[Talk]:
        talks = Talk.objects.in_bulk(self.talk_rows)
        return [talks.get(key) or Talk() for key in self.talk_rows]

    def _get(self, name: str) -> Any:
        if name in self._arrays:
            return self._arrays[name]
        shape = tuple(self._arrays[f"{name}.shape"].tolist())
        return csr_array(parts_in(self._arrays, name), shape)


_open: OpenFolders[Atlas] = OpenFolders(MOST_OPEN)


def atlas_of(conference: Conference) -> Atlas:
    """Builds it if it is missing, as after an import or the restoring of a backup."""
    try:
        return _opened(_folder(conference))
    except DamagedIndex:
        with _lock(conference):
            conference.refresh_from_db(fields=["atlas_token"])
            try:
                return _opened(_folder(conference))
            except DamagedIndex:
                build_atlas(conference, _folder(conference))
                _tidy(conference)
                return _opened(_folder(conference))


def is_built(conference: Conference) -> bool:
    return (_folder(conference) / "arrays").exists()


def is_stale(conference: Conference) -> bool:
    atlas = atlas_of(conference)
    has_news = conference.people.filter(changed__gte=atlas.built).exists()
    return has_news or atlas.corpus_name != current_corpus().name


def rebuild(conference: Conference) -> None:
    """Beside the one in use, so that no reader waits."""
    searched = atlas_of(conference).corpus_name
    with _lock(conference):
        unchanged = Conference.objects.filter(pk=conference.pk, atlas_token=conference.atlas_token)
        token = new_token()
        build_atlas(conference, home_of(conference) / token, searched)
        unchanged.update(atlas_token=token)
        conference.refresh_from_db(fields=["atlas_token"])
        _tidy(conference)


def home_of(conference: Conference) -> Path:
    return settings.DATA_DIR / "conferences" / str(conference.pk)


def _folder(conference: Conference) -> Path:
    return home_of(conference) / conference.atlas_token


def _lock(conference: Conference) -> AbstractContextManager[bool]:
    return exclusively(f"conference-{conference.pk}")


def _tidy(conference: Conference) -> None:
    for folder in home_of(conference).iterdir():
        if folder.is_dir() and folder != _folder(conference):
            shutil.rmtree(folder)


def _opened(folder: Path) -> Atlas:
    return _open.get(folder, lambda: Atlas(folder))


def _with_width(matrix: csr_array, width: int) -> csr_array:
    if width < matrix.shape[1]:
        return matrix[:, :width]
    return csr_array((matrix.data, matrix.indices, matrix.indptr), (matrix.shape[0], width))
