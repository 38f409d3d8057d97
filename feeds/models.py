from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from papers.models import Paper
from ranking.steering import Changes, Steering, from_json

MAX_NAME_LENGTH = 120
MAX_NOTE_LENGTH = 10_000


def cascade_outside_studies(collector: Any, field: Any, rows: Any, using: str) -> None:
    """A study keeps its own frozen copy of each paper, so its rows outlive the live one."""
    in_study = {"rating": ~Q(feed__generation=""), "savedpaper": Q(owner__is_participant=True)}
    models.CASCADE(collector, field, rows.exclude(in_study[field.model._meta.model_name]), using)


class Feed(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="feeds")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created = models.DateTimeField(default=timezone.now)
    latest = models.OneToOneField(
        "Revision", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    pending_rows = models.JSONField(default=list, editable=False)
    generation = models.CharField(
        max_length=100,
        blank=True,
        editable=False,
        help_text="The index generation that a study froze this feed to.",
    )

    # The reader's current visit; see visits.py. Papers' ids rise in the order of their arrival.
    seen = models.DateTimeField(null=True, editable=False)
    visit_started = models.DateTimeField(null=True, editable=False)
    newest_this_visit = models.BigIntegerField(default=0, editable=False)
    newest_last_visit = models.BigIntegerField(default=0, editable=False)
    window_after = models.BigIntegerField(default=0, editable=False)
    window_days = models.PositiveSmallIntegerField(default=0, editable=False)
    # The generation of the last first page that the API served, which later pages continue.
    listed_generation = models.CharField(max_length=100, blank=True, editable=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("feeds:feed", args=[self.pk])

    @property
    def revision(self) -> Revision:
        assert self.latest, "a feed gets its first revision in the transaction that makes it"
        return self.latest

    @property
    def pending(self) -> Changes:
        return from_json(self.pending_rows)


class Revision(models.Model):
    """Everything that a ranking depends on, apart from the papers. Never changed once written."""

    class Kind(models.TextChoices):
        CREATED = "created", "Feed made"
        REFRESH = "refresh", "Refresh"
        UNDO_REFRESH = "undo-refresh", "Undo last refresh"
        UNDO_ALL = "undo-all", "Undo all"
        RETURN = "return", "Return to an earlier revision"
        RELEARNED = "relearned", "Updated by the site"

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    created = models.DateTimeField(default=timezone.now)
    liked = models.JSONField(default=list, help_text="Ids of the seeds and the liked papers.")
    disliked = models.JSONField(default=list, blank=True)
    unindexed_works = models.JSONField(default=list, blank=True)
    model = models.JSONField()
    vocabulary_id = models.CharField(max_length=100, blank=True)
    steering_rows = models.JSONField(default=list)
    # What this revision applied: [kind, source, name, value] and [paper id, rating].
    steering_changes = models.JSONField(default=list, blank=True)
    rating_changes = models.JSONField(default=list, blank=True)
    undoes_to = models.PositiveIntegerField(
        null=True, blank=True, help_text="The revision that “Undo last refresh” goes back to."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "number"], name="one_revision")]

    def __str__(self) -> str:
        return f"Revision {self.number} of feed {self.feed_id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ValueError("A revision cannot be changed; write a new one.")
        super().save(*args, **kwargs)

    @cached_property
    def steering(self) -> Steering:
        return from_json(self.steering_rows)

    @property
    def can_be_undone(self) -> bool:
        return self.undoes_to is not None

    @property
    def has_annotations(self) -> bool:
        return any(handle.is_annotation for handle in self.steering)


class Rating(models.Model):
    """A reader's verdict on a paper. It is pending while `value` differs from `applied`."""

    class Value(models.TextChoices):
        SEED = "seed"
        LIKE = "like"
        DISLIKE = "dislike"
        NONE = "none"

    POSITIVE = (Value.SEED, Value.LIKE)

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="ratings")
    paper = models.ForeignKey(Paper, cascade_outside_studies, db_constraint=False, related_name="+")
    value = models.CharField(max_length=7, choices=Value)
    applied = models.CharField(max_length=7, choices=Value, default=Value.NONE)
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["feed", "paper"], name="one_rating")]

    def __str__(self) -> str:
        return f"{self.value} of paper {self.paper_id}"

    @property
    def is_pending(self) -> bool:
        return self.value != self.applied


class AnnotatedFeature(models.Model):
    """A feature that some feed has annotated. Index builds keep it, so no annotation goes dead."""

    source = models.CharField(max_length=20)
    name = models.TextField()
    label = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="one_feature")]

    def __str__(self) -> str:
        return self.label


class SavedPaper(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_papers")
    paper = models.ForeignKey(Paper, cascade_outside_studies, db_constraint=False, related_name="+")
    note = models.TextField(blank=True, max_length=MAX_NOTE_LENGTH)
    read = models.BooleanField(default=False)
    saved = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-saved", "-id"]
        constraints = [models.UniqueConstraint(fields=["owner", "paper"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"paper {self.paper_id} saved by user {self.owner_id}"

    def absorb(self, other: SavedPaper) -> bool:
        """Takes in another bookmark's note and read mark, and tells whether that changed it."""
        before = self.note, self.read
        if f"\n\n{other.note}\n\n" not in f"\n\n{self.note}\n\n":  # as whole paragraphs
            self.note = "\n\n".join(filter(None, [self.note, other.note]))
        self.read |= other.read
        return (self.note, self.read) != before
