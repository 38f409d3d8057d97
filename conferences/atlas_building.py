"""Writes a conference's atlas."""

import shutil
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from django.utils import timezone

from common.errors import Unavailable
from conferences import works
from conferences.earlier_papers import find_earlier_papers
from conferences.models import Conference
from papers.corpus import current_corpus
from ranking.building import build_index
from ranking.index import Index
from ranking.sparse import arrays_of, unit_rows
from ranking.storage import FolderWriter
from ranking.tuners import text
from ranking.tuners.profiles import Lens, membership
from ranking.tuners.topics import fit_topics


def build_atlas(conference: Conference, folder: Path, searched: str = "") -> None:
    """`searched` names a corpus in which these authors' papers have been looked for already."""
    shutil.rmtree(folder, ignore_errors=True)
    began, people = timezone.now(), conference.people.visible().order_by("id")
    talks = list(conference.talks.filter(withdrawn=False))
    talks_of = works.talks_by_author(people)
    try:
        corpus = current_corpus()
        if corpus.name != searched:
            find_earlier_papers(conference, talks_of, corpus)
        in_corpus = corpus.index.vectorise(works.documents(talks))
    except Unavailable:  # the next rebuild catches up
        corpus, in_corpus = None, {}
    by_person = works.oeuvres_of(people)
    oeuvres = list(by_person.values())
    # Private records enter no vocabulary and no topic.
    written = dict.fromkeys([*talks, *(work for each in oeuvres for work in each.works)])
    public = [work for work in written if not getattr(work, "owner_id", None)]
    build_index(folder / "index", works.documents(public))
    index = Index(folder / "index")
    papers = unit_rows(index.spaces["terms"].by_row)
    terms = works.summed_vectors(index, oeuvres, public)
    lens = Lens(text.within_bounds(terms), fit_topics(papers))
    authors = defaultdict(list)
    for row, person in enumerate(by_person):
        for talk in talks_of[person.pk]:
            authors[talk].append(row)
    writer = FolderWriter(folder / "arrays")
    _write(writer, lens._asdict(), "lens.")
    _write(writer, works.profiles(lens, terms, oeuvres)._asdict(), "people.")
    _write(writer, in_corpus, "corpus.")
    _write(
        writer,
        {
            "talk_ids": np.array([talk.pk for talk in talks], np.int64),
            "person_ids": np.array([person.pk for person in by_person], np.int64),
            "talks": papers[: len(talks)],
            "authorship": membership([authors[talk] for talk in talks], len(oeuvres)),
        },
    )
    writer.finish(
        built=began.isoformat(),
        corpus=corpus and corpus.name,
        vocabulary_id=corpus and corpus.index.vocabulary_id,
        sources=list(in_corpus),
    )


def _write(writer: FolderWriter, values: Mapping[str, Any], prefix: str = "") -> None:
    for name, value in values.items():
        if isinstance(value, np.ndarray):
            writer.write({name: value}, prefix)
        else:
            value.sort_indices()  # what is memory-mapped cannot be sorted later
            writer.write(arrays_of(value, name) | {f"{name}.shape": np.array(value.shape)}, prefix)
