"""Adds a downloaded library to an account. A paper that this corpus lacks becomes private."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from common.errors import Refusal
from feeds.feedback import keep_in_vocabulary
from feeds.lifecycle import start_feed
from feeds.models import Feed, Rating, Revision, SavedPaper
from feeds.rankings import corpus_of
from feeds.saving import save_all
from library.archive.shapes import annotated
from library.models import Entry, Import
from papers.models import LIST_FIELDS, RECORD_FIELDS, Paper
from papers.records import Record
from papers.tasks import request_index_update
from papers.upsert import upsert
from ranking.steering import from_json
from ranking.weighting import NAMING

Data = Mapping[str, Any]
NO_PAPER = 0  # in history, for a paper that had been removed before the download
HISTORY_FIELDS = ("number", "kind", "created", "undoes_to", "steering_changes", "rating_changes")


class PaperIds(dict[int, int]):
    """From a paper's id in the file to its id here."""

    def __missing__(self, key: int) -> int:
        raise Refusal(f"It names paper {key}, which its list of papers lacks.")


def load(user: User, library: Data) -> None:
    here = _load_papers(user, library["papers"])
    bookmarks = [_with_paper(each, here) for each in reversed(library["saved"])]
    save_all(user, (SavedPaper(**values) for values in bookmarks))
    _load_feeds(user, _not_among(user.feeds.all(), library["feeds"]), here)
    _load_imports(user, _not_among(user.imports.all(), library["imports"]), here)


def _not_among(present: QuerySet[Any], given: list[Data]) -> list[Data]:
    """A feed or import that is here already is known by when it was made, whatever its name."""
    known = set(present.values_list("created", flat=True))
    new: dict[datetime, Data] = {}
    for each in given:
        new.setdefault(each["created"], each)
    return [each for created, each in new.items() if created not in known]


def _load_imports(user: User, imports: list[Data], here: PaperIds) -> None:
    sources = Import.objects.bulk_create(
        Import(owner=user, name=each["name"], created=each["created"]) for each in imports
    )
    Entry.objects.bulk_create(
        Entry(source=source, **_with_paper(entry, here))
        for source, each in zip(sources, imports, strict=True)
        for entry in each["entries"]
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


def _load_feeds(user: User, feeds: list[Data], here: PaperIds) -> None:
    """A feed's first revision here stands in for its last. Earlier ones are learned when needed."""
    histories = [_history(_start(user, each, here), each["revisions"], here) for each in feeds]
    Revision.objects.bulk_update([history.pop() for history in histories], HISTORY_FIELDS)
    Revision.objects.bulk_create(chain.from_iterable(histories))
    _keep_annotated(feeds)


def _start(user: User, data: Data, here: PaperIds) -> Feed:
    # Two papers there can be one here. Then an applied verdict stands, and of two the later.
    ratings = sorted(
        (Rating(**_with_paper(each, here)) for each in data["ratings"]),
        key=lambda rating: (rating.applied != Rating.Value.NONE, rating.changed),
    )
    return start_feed(
        Feed(owner=user, name=data["name"], created=data["created"]),
        list({rating.paper_id: rating for rating in ratings}.values()),
        from_json(data["revisions"][-1]["steering_rows"]),
        from_json(data["pending_rows"]),
        learn_later=True,
    )


def _history(feed: Feed, revisions: list[Data], here: PaperIds) -> list[Revision]:
    history = []
    for number, each in enumerate(revisions, 1):
        papers = {
            "liked": sorted({here[key] for key in each["liked"] if key in here}),
            "disliked": sorted({here[key] for key in each["disliked"] if key in here}),
            "rating_changes": [[here.get(k, NO_PAPER), v] for k, v in each["rating_changes"]],
        }
        history.append(Revision(feed=feed, number=number, model={}, **{**each, **papers}))
    last = history[-1]
    if (last.undoes_to or 0) >= last.number:
        raise Refusal(f"The history of “{feed.name}” lacks revision {last.undoes_to}.")
    last.pk = feed.latest_id
    return history


def _keep_annotated(feeds: list[Data]) -> None:
    """An annotated term that this vocabulary lacks joins it at the next build."""
    labels = {(source, name): label for feed in feeds for source, name, label in feed["labels"]}
    features = sorted({feature for feed in feeds for feature in annotated(feed)})
    keep_in_vocabulary([(*each, _label(*each, labels.get(each, each[1]))) for each in features])
    spaces = corpus_of("").index.spaces if features else {}
    if any(spaces[source].column(name) is None for source, name in features):
        request_index_update()


def _label(source: str, name: str, given: str) -> str:
    """A label is shown to every reader, so one from a file must spell its own name."""
    return given if NAMING[source](given) == name else name
