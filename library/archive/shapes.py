"""What the library's part of a download must look like."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from rest_framework import serializers as s

from accounts.archive import Many
from explanations.standings import FEATURE_NOUNS
from feeds.models import MAX_NAME_LENGTH, Rating, Revision
from library.models import Entry
from ranking.scoring import SLIDERS
from ranking.steering import MUTE, RATING, SLIDER, TOP_RATING, TOP_SLIDER

LONGEST_FEATURE = 200


def _text() -> s.CharField:
    return s.CharField(required=False, allow_blank=True, trim_whitespace=False)


class Row(s.ListField):
    """A short list with a field of its own for each place."""

    def __init__(self, *places: s.Field) -> None:
        super().__init__(min_length=len(places), max_length=len(places))
        self.places = places

    def run_validation(self, data: Any = None) -> list[Any]:
        values = super().run_validation(data)
        return [place.run_validation(each) for place, each in zip(self.places, values, strict=True)]


class HandleRow(Row):
    """[kind, source, name, value]. Only a change may have no value."""

    def __init__(self, is_change: bool) -> None:
        super().__init__(
            s.ChoiceField([RATING, MUTE, SLIDER]),
            s.CharField(),
            s.CharField(allow_blank=True, max_length=LONGEST_FEATURE),
            s.IntegerField(min_value=0, allow_null=is_change),
        )

    def run_validation(self, data: Any = None) -> list[Any]:
        kind, source, name, value = row = super().run_validation(data)
        if source not in (SLIDERS if kind == SLIDER else FEATURE_NOUNS):
            raise s.ValidationError(f"This installation has no source “{source}”.")
        highest = {RATING: TOP_RATING, MUTE: 1, SLIDER: TOP_SLIDER}[kind]
        if (value or 0) > highest or bool(name) == (kind == SLIDER):
            raise s.ValidationError(f"This is not a possible {kind}.")
        return row


class PaperShape(s.Serializer):
    id = s.IntegerField()
    is_sample = s.BooleanField(default=False)
    title = _text()
    abstract = _text()
    arxiv_id = _text()
    doi = _text()
    openalex_id = _text()
    venue = _text()
    url = _text()
    authors = Many(s.CharField(allow_blank=True), default=list)
    author_ids = Many(s.CharField(allow_blank=True), default=list)
    categories = Many(s.CharField(), default=list)
    published = s.DateField(required=False)
    date_precision = s.ChoiceField(["day", "month", "year"], required=False)
    version = s.IntegerField(required=False)
    updated = s.DateField(required=False)


class SavedShape(s.Serializer):
    paper = s.IntegerField()
    note = _text()
    read = s.BooleanField()
    saved = s.DateTimeField()


class RatingShape(s.Serializer):
    paper = s.IntegerField()
    value = s.ChoiceField(Rating.Value.values)
    applied = s.ChoiceField(Rating.Value.values)
    changed = s.DateTimeField()


class RevisionShape(s.Serializer):
    kind = s.ChoiceField(Revision.Kind.values)
    undoes_to = s.IntegerField(min_value=1, allow_null=True)
    created = s.DateTimeField()
    liked = Many(s.IntegerField())
    disliked = Many(s.IntegerField())
    steering_rows = Many(HandleRow(is_change=False))
    steering_changes = Many(HandleRow(is_change=True))
    rating_changes = Many(Row(s.IntegerField(), s.ChoiceField(Rating.Value.values)))


class FeedShape(s.Serializer):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    created = s.DateTimeField()
    ratings = Many(RatingShape())
    pending_rows = Many(HandleRow(is_change=True))
    labels = Many(Row(s.CharField(), s.CharField(), s.CharField()))
    revisions = Many(RevisionShape(), allow_empty=False)


class EntryShape(s.Serializer):
    position = _text()
    paper = s.IntegerField(allow_null=True)
    status = s.ChoiceField(Entry.Status.values)
    reason = _text()
    lookup = s.ChoiceField(Entry.Lookup.values, allow_blank=True)
    note = _text()
    read = s.BooleanField()


class ImportShape(s.Serializer):
    name = s.CharField(max_length=MAX_NAME_LENGTH)
    created = s.DateTimeField()
    entries = Many(EntryShape())


class LibraryShape(s.Serializer):
    papers = Many(PaperShape())
    saved = Many(SavedShape())
    feeds = Many(FeedShape(), max_length=settings.MAX_FEEDS)
    imports = Many(ImportShape())


SAVED_FIELDS = tuple(SavedShape().fields)
RATING_FIELDS = tuple(RatingShape().fields)
REVISION_FIELDS = tuple(RevisionShape().fields)
ENTRY_FIELDS = tuple(EntryShape().fields)


def annotated(feed: Mapping[str, Any]) -> list[tuple[str, str]]:
    """The source and name of each feature that a feed of this shape has ever annotated."""
    lists = [feed["pending_rows"], *(revision["steering_rows"] for revision in feed["revisions"])]
    return sorted({(source, name) for rows in lists for _, source, name, _ in rows if name})
