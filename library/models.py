from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from feeds.models import MAX_NAME_LENGTH
from papers.models import Paper


class Import(models.Model):
    """One upload, paste or choice of an author's papers. Its entries are its report."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created = models.DateTimeField(default=timezone.now)
    last_topics = models.JSONField(default=dict, editable=False)  # see topics.py

    class Meta:
        ordering = ["-created", "-id"]
        verbose_name = "library import"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("library:offer", args=[self.pk])


class Entry(models.Model):
    """What became of one record."""

    class Status(models.TextChoices):
        MATCHED = "matched"
        ADDED = "added"
        SKIPPED = "skipped"

    class Lookup(models.TextChoices):
        WAITING = "waiting", "To be looked up"
        FOUND = "found", "Looked up and found"
        UNKNOWN = "unknown", "Looked up, but not found"
        FAILED = "failed", "The look-up failed"

    source = models.ForeignKey(Import, models.CASCADE, related_name="entries")
    position = models.TextField(help_text="Where the record stood in its file.")
    # Empty if the record was skipped, or its paper has been removed since.
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=7, choices=Status)
    reason = models.TextField(blank=True)
    lookup = models.CharField(max_length=7, choices=Lookup, blank=True, db_index=True)
    lookup_problem = models.TextField(blank=True)
    # The reader's own, kept for when the papers are added to the saved ones.
    note = models.TextField(blank=True)
    read = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name = "imported record"

    def __str__(self) -> str:
        return f"{self.position}: {self.status}"
