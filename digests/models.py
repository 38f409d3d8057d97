from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import ApiToken
from common.addresses import new_secret, site_address
from feeds.models import Feed
from papers.models import Paper

OFF = "off"
PERIODS = {"daily": timedelta(days=1), "weekly": timedelta(days=7)}
FREQUENCIES = {OFF: "Off", "daily": "Daily", "weekly": "Weekly"}
MAILING_HOUR = 7  # in the site's time zone


def next_due(after: datetime, frequency: str) -> datetime:
    day = timezone.localtime(after) + PERIODS[frequency]
    return day.replace(hour=MAILING_HOUR, minute=0, second=0, microsecond=0)


class AtomFeed(models.Model):
    """A feed's Atom address. Revoking the address deletes it."""

    feed = models.OneToOneField(Feed, models.CASCADE, related_name="+")
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    shown_to = models.ManyToManyField(
        ApiToken, related_name="+", editable=False, help_text="Revoking any of them revokes it."
    )
    # What the entries so far cover. Papers' ids rise in the order of their arrival.
    newest_paper = models.BigIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    issued = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Atom address of feed {self.feed_id}"

    @property
    def address(self) -> str:
        return site_address("digests:atom", self.secret)


class AtomEntry(models.Model):
    atom = models.ForeignKey(AtomFeed, models.CASCADE, related_name="entries")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    issued = models.DateTimeField()

    class Meta:
        verbose_name_plural = "atom entries"
        constraints = [models.UniqueConstraint(fields=["atom", "paper"], name="one_atom_entry")]

    def __str__(self) -> str:
        return f"paper {self.paper_id}"


class Subscription(models.Model):
    """A feed's e-mail. It outlives being turned off, so that links in old mail keep working."""

    feed = models.OneToOneField(Feed, models.CASCADE, related_name="+")
    frequency = models.CharField(max_length=6, choices=FREQUENCIES, default=OFF)
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    due = models.DateTimeField(default=timezone.now)
    newest_paper = models.BigIntegerField(default=0, help_text="Later ones are news.")
    last_sent = models.DateTimeField(null=True, blank=True)
    problem = models.TextField(blank=True, help_text="Why the last attempt failed.")

    class Meta:
        verbose_name = "e-mail subscription"

    def __str__(self) -> str:
        return f"{self.frequency} e-mail of feed {self.feed_id}"

    @property
    def unsubscribe_address(self) -> str:
        return site_address("digests:unsubscribe", self.secret)


class SentPaper(models.Model):
    """A work that has been mailed to a reader, from whichever feed and in whichever version."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    work = models.BigIntegerField()
    title = models.TextField()
    sent = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "work"], name="sent_once")]

    def __str__(self) -> str:
        return self.title
