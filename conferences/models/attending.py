"""Attendees and what they do."""

from datetime import timedelta

from django.conf import settings
from django.db import models

from common.addresses import new_secret, site_address
from conferences.models.programme import Affiliation, Conference, Person, Talk
from feeds.models import Feed
from papers.models import Paper

INVITATION_LIFETIME = timedelta(days=180)


class Attendee(models.Model):
    """An invitation until it has a user. A reader of a public conference gets one uninvited."""

    conference = models.ForeignKey(Conference, models.CASCADE, related_name="attendees")
    person = models.OneToOneField(Person, models.CASCADE, related_name="attendee")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    email = models.EmailField(blank=True, help_text="For the invitation. No page shows it.")
    code = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    invited = models.DateTimeField(null=True)

    listed = models.BooleanField(default=False)
    position = models.TextField(blank=True)
    affiliation = models.ForeignKey(
        Affiliation, models.SET_NULL, null=True, related_name="attendees"
    )
    # Nobody has vouched for this, so it tunes their own lists and shows nowhere else.
    writes_as = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    sliders = models.JSONField(default=dict)
    prefers_far = models.BooleanField(default=False)
    feed = models.ForeignKey(Feed, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "conference"], name="attends_once")]

    def __str__(self) -> str:
        return str(self.person)

    @property
    def link(self) -> str:
        return site_address("conferences:invitation", self.code)

    @property
    def author(self) -> Person | None:
        """Who they are in the programme."""
        return self.person if self.person.is_author else self.writes_as

    @property
    def home(self) -> Affiliation | None:
        return self.affiliation or (self.author.affiliation if self.author else None)


class Claim(models.Model):
    """An attendee's word on whether a paper is theirs."""

    attendee = models.ForeignKey(Attendee, models.CASCADE, related_name="claims")
    paper = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    is_mine = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attendee", "paper"], name="one_claim")]
        verbose_name = "claimed paper"

    def __str__(self) -> str:
        return f"Paper {self.paper_id} is {'' if self.is_mine else 'not '}theirs"


class Bookmark(models.Model):
    attendee = models.ForeignKey(Attendee, models.CASCADE, related_name="bookmarks", db_index=False)
    talk = models.ForeignKey(Talk, models.CASCADE, related_name="bookmarks", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attendee", "talk"], name="one_talk_mark")]
        indexes = [models.Index(fields=["talk", "attendee"], name="who_bookmarked")]

    def __str__(self) -> str:
        return f"A bookmark of talk {self.talk_id}"


class Follow(models.Model):
    """Only the follower knows of it."""

    attendee = models.ForeignKey(Attendee, models.CASCADE, related_name="follows")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attendee", "person"], name="one_follow")]

    def __str__(self) -> str:
        return f"Follows person {self.person_id}"


class Connection(models.Model):
    """A request. Once it is accepted there are two rows, one each way."""

    attendee = models.ForeignKey(Attendee, models.CASCADE, related_name="connections")
    other = models.ForeignKey(Attendee, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["attendee", "other"], name="one_connection")]

    def __str__(self) -> str:
        return "Connected" if self.accepted else "Asked to connect"
