"""Adds a downloaded library to an account. A paper that this corpus lacks becomes private."""

from collections.abc import Mapping
from typing import Any

from accounts.models import User
from common.api import validated
from common.errors import Refusal
from feeds.feedback import keep_in_vocabulary
from feeds.lifecycle import start_feed
from feeds.models import Feed, Rating, Revision, SavedPaper
from feeds.rankings import corpus_of
from feeds.saving import save_all
from library.archive.shapes import LibraryShape
from library.models import Entry, Import
from papers.models import LIST_FIELDS, RECORD_FIELDS, Paper
from papers.records import Record
from papers.tasks import request_index_update
from papers.upsert import upsert
from ranking.steering import from_json
from ranking.weighting import NAMING

Data = Mapping[str, Any]
NO_PAPER = 0  # in history, for a paper that had been removed before the download


class PaperIds(dict[int, int]):
    """From a paper's id in the file to its id here."""

    def __missing__(self, key: int) -> int:
        raise Refusal(f"It names paper {key}, which its list of papers lacks.")


def load(user: User, data: Any) -> None:
    library = validated(LibraryShape, data)
    here = _load_papers(user, library["papers"])
    bookmarks = [_with_paper(each, here) for each in reversed(library["saved"])]
    save_all(user, (SavedPaper(**values) for values in bookmarks))
    # A feed or import that is here already is known by when it was made, whatever its name.
    for feed in library["feeds"]:
        if not user.feeds.filter(created=feed["created"]).exists():
            _load_feed(user, feed, here)
    for each in library["imports"]:
        if not user.imports.filter(created=each["created"]).exists():
            source = Import.objects.create(owner=user, name=each["name"], created=each["created"])
            Entry.objects.bulk_create(
                Entry(source=source, **_with_paper(entry, here)) for entry in each["entries"]
            )


def _with_paper(item: Data, here: PaperIds) -> dict[str, Any]:
    values = dict(item)
    key = values.pop("paper")
    return values | {"paper_id": None if key is None else here[key]}


def _load_papers(user: User, papers: list[Data]) -> PaperIds:
    here, samples = PaperIds(), []
    for paper, outcome in zip(papers, upsert(map(_record, papers), owner=user), strict=True):
        if not outcome.paper_id:
            raise Refusal(f"Paper {paper['id']}: {outcome.reason}")
        here[paper["id"]] = outcome.paper_id
        if paper["is_sample"]:
            samples.append(outcome.paper_id)
    Paper.objects.filter(owner=user, pk__in=samples).update(is_sample=True)
    return here


def _record(paper: Data) -> Record:
    values = {name: paper[name] for name in RECORD_FIELDS if name in paper}
    values |= {name: tuple(values[name]) for name in LIST_FIELDS}
    return Record(**values)


def _load_feed(user: User, data: Data, here: PaperIds) -> None:
    # Two papers there can be one here. Then an applied verdict stands, and of two the later.
    ratings = sorted(
        (Rating(**_with_paper(each, here)) for each in data["ratings"]),
        key=lambda rating: (rating.applied != Rating.Value.NONE, rating.changed),
    )
    feed = start_feed(
        Feed(owner=user, name=data["name"], created=data["created"]),
        list({rating.paper_id: rating for rating in ratings}.values()),
        from_json(data["revisions"][-1]["steering_rows"]),
        from_json(data["pending_rows"]),
    )
    _load_history(feed, data["revisions"], here)
    _keep_annotated(feed, data)


def _load_history(feed: Feed, revisions: list[Data], here: PaperIds) -> None:
    """The revision that was just learned becomes the last. Earlier ones are learned when needed."""
    *earlier, last = [
        {
            **revision,
            "number": number,
            "liked": sorted({here[key] for key in revision["liked"] if key in here}),
            "disliked": sorted({here[key] for key in revision["disliked"] if key in here}),
            "rating_changes": [[here.get(k, NO_PAPER), v] for k, v in revision["rating_changes"]],
        }
        for number, revision in enumerate(revisions, 1)
    ]
    if (last["undoes_to"] or 0) > len(earlier):
        raise Refusal(f"The history of “{feed.name}” lacks revision {last['undoes_to']}.")
    story = ("number", "kind", "created", "undoes_to", "steering_changes", "rating_changes")
    feed.revisions.update(**{name: last[name] for name in story})
    Revision.objects.bulk_create(Revision(feed=feed, model={}, **each) for each in earlier)


def _keep_annotated(feed: Feed, data: Data) -> None:
    """An annotated term that this vocabulary lacks joins it at the next build."""
    spaces = corpus_of(feed.generation).index.spaces
    labels = {(source, name): label for source, name, label in data["labels"]}
    rows = [
        *data["pending_rows"],
        *(r for each in data["revisions"] for r in each["steering_rows"]),
    ]
    features = sorted({(source, name) for _, source, name, _ in rows if name})
    # A label is shown to every reader, so one from a file counts only if it spells its own name.
    keep_in_vocabulary(
        [
            (source, name, _label(source, name, labels.get((source, name), name)))
            for source, name in features
        ]
    )
    if any(spaces[source].column(name) is None for source, name in features):
        request_index_update()


def _label(source: str, name: str, given: str) -> str:
    return given if NAMING[source](given) == name else name
