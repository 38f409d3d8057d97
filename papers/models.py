from django.conf import settings
from django.db import models
from django.utils import timezone


class Paper(models.Model):
    """A paper of the shared corpus or, if it has an owner, one reader's private record."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    title = models.TextField()
    abstract = models.TextField(blank=True)
    authors = models.JSONField(default=list, blank=True)
    author_ids = models.JSONField(default=list, blank=True)
    categories = models.JSONField(default=list, blank=True)
    published = models.DateField(null=True, blank=True)
    date_precision = models.CharField(max_length=5, default="day")
    arxiv_id = models.CharField(max_length=40, blank=True)
    version = models.PositiveSmallIntegerField(default=0)
    doi = models.TextField(blank=True)
    openalex_id = models.CharField(max_length=20, blank=True)
    venue = models.TextField(blank=True)
    url = models.TextField(blank=True)
    # A hash of the title and first author, which the versions of one work share.
    work = models.BigIntegerField(db_index=True)
    is_sample = models.BooleanField(default=False)
    arrived = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title
