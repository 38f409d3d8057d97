import time
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.db import models, transaction
from django.utils import timezone

from accounts.models import User
from papers.fingerprints import fingerprint, is_generic, plain_words, short_name, title_fingerprint
from papers.records import Record
from papers.text import name_list
from ranking.documents import Document

# The fields that a Paper and a Record have in common.
TEXT_FIELDS = ("title", "abstract", "arxiv_id", "doi", "openalex_id", "venue", "url")
LIST_FIELDS = ("authors", "author_ids", "categories")
RECORD_FIELDS = (*TEXT_FIELDS, *LIST_FIELDS, "published", "date_precision", "version", "updated")


class Authority(IntEnum):
    """How far a source's text is trusted over another's."""

    BIBLIOGRAPHY = 0
    CATALOGUE = 1
    ARXIV = 2


class Clock(models.Model):
    """One row. Writers of papers queue for it, so their stamps rise in the order of their commits.

    An index that was built at one stamp therefore lacks exactly the papers with a later one.
    """

    stamp = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = "time of the last write"
        verbose_name_plural = "time of the last write"

    def __str__(self) -> str:
        return f"Papers were last written at {datetime.fromtimestamp(self.stamp / 1e6, UTC):%c} UTC"

    @classmethod
    def now(cls) -> int:
        return cls.objects.values_list("stamp", flat=True).first() or 0

    @classmethod
    def locked(cls) -> Clock:
        """Waits for other writers, and keeps them waiting until the transaction ends."""
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    def tick(self) -> int:
        # Following the time keeps stamps rising even after the database is put back from a backup.
        self.stamp = max(self.stamp + 1, time.time_ns() // 1000)
        self.save()
        return self.stamp


class PaperQuerySet(models.QuerySet["Paper"]):
    def shared(self) -> PaperQuerySet:
        return self.filter(owner=None)

    def private(self) -> PaperQuerySet:
        return self.filter(owner__isnull=False)

    def visible_to(self, user: User | None) -> PaperQuerySet:
        return self.filter(models.Q(owner=None) | models.Q(owner=user))

    def count_shared(self) -> int:
        """Two counts that indexes answer, where `shared().count()` would read every row."""
        return self.count() - self.private().count()


class Paper(models.Model):
    """A paper of the shared corpus or, if it has an owner, one reader's private record."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
    )
    # Empty only in a private record of which nothing but an identifier is known yet.
    title = models.TextField()
    abstract = models.TextField(blank=True)
    authors = models.JSONField(default=list, blank=True)
    author_ids = models.JSONField(default=list, blank=True)
    categories = models.JSONField(default=list, blank=True)
    published = models.DateField(null=True, blank=True)
    date_precision = models.CharField(
        max_length=5, default="day", choices=[(each, each) for each in ("day", "month", "year")]
    )
    arxiv_id = models.CharField("arXiv id", max_length=40, blank=True)
    version = models.PositiveSmallIntegerField(default=0)
    updated = models.DateField("changed at its source", null=True, blank=True)
    doi = models.TextField("DOI", blank=True)
    openalex_id = models.CharField("OpenAlex id", max_length=20, blank=True)
    venue = models.TextField(blank=True)
    url = models.TextField("URL", blank=True)
    authority = models.PositiveSmallIntegerField(default=0, editable=False)
    title_key = models.BigIntegerField(default=0, editable=False)
    # A hash of the title and first author, which the versions of one work share.
    work = models.BigIntegerField(editable=False)
    is_sample = models.BooleanField(default=False)
    arrived = models.DateTimeField(default=timezone.now, editable=False)
    stamp = models.BigIntegerField(default=0, editable=False)  # the Clock at the last change

    objects = PaperQuerySet.as_manager()

    class Meta:
        indexes = [
            *(
                models.Index(fields=[field], name=f"paper_{field}")
                for field in ("arxiv_id", "doi", "openalex_id", "title_key", "arrived", "stamp")
            ),
            # Partial, or SQLite would take "has no owner" for the quickest way to any paper.
            models.Index(
                fields=["owner", "stamp"],
                name="paper_private",
                condition=models.Q(owner__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.title or (f"arXiv:{self.arxiv_id}" if self.arxiv_id else self.doi or self.link)

    def save(self, **options: Any) -> None:
        if fields := options.get("update_fields"):
            options["update_fields"] = {*fields, "title_key", "work", "stamp"}
        self.set_fingerprints()
        with transaction.atomic():
            self.stamp = Clock.locked().tick()
            super().save(**options)

    def set_fingerprints(self) -> None:
        words = plain_words(self.title)
        if is_generic(words):
            # "Introduction" tells nothing, so all else must agree.
            rest = (self.authors, self.published, self.venue, self.abstract, self.url)
            self.title_key = fingerprint(self.title.casefold(), *rest) if self.title else 0
            self.work = fingerprint(self.title_key, self.arxiv_id, self.doi, self.openalex_id)
        else:
            self.title_key = title_fingerprint(words)
            self.work = fingerprint(self.title_key, *map(short_name, self.authors[:1]))

    @property
    def link(self) -> str:
        """Where the paper can be read, or "" if that is not known."""
        if self.arxiv_id:
            return f"https://arxiv.org/abs/{self.arxiv_id}"
        if self.doi:
            return f"https://doi.org/{quote(self.doi)}"
        return self.url or (self.openalex_id and f"https://openalex.org/{self.openalex_id}")

    @property
    def date_label(self) -> str:
        """As much of the date as is known: "3 Mar 2025", "Mar 2025", "2025" or ""."""
        if not self.published:
            return ""
        parts = (str(self.published.day), f"{self.published:%b}", str(self.published.year))
        return " ".join(parts[{"day": 0, "month": 1, "year": 2}[self.date_precision] :])

    @property
    def byline(self) -> str:
        where = " ".join(self.categories[:3]) or self.venue
        return " · ".join(filter(None, [name_list(self.authors), self.date_label, where]))

    def record(self) -> Record:
        values = {name: getattr(self, name) for name in RECORD_FIELDS}
        values.update({name: tuple(values[name]) for name in LIST_FIELDS})
        return Record(**values)

    def document(self) -> Document:
        return Document(
            self.pk,
            self.title,
            self.abstract,
            self.authors,
            self.categories,
            self.published,
            int(self.arrived.timestamp()),
            self.work,
        )
