"""What organisers import."""

import secrets
from datetime import date, timedelta
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from ranking.tuners.gazetteer import Place


def new_token() -> str:
    return secrets.token_hex(16)


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(f"“{name}” is not a time zone. Give one such as Europe/London.")


class Conference(models.Model):
    name = models.CharField(max_length=200)
    slug = models.SlugField(unique=True, help_text="Its address is /conferences/SLUG/.")
    is_public = models.BooleanField(
        "public", default=False, help_text="Any signed-in reader may use it, invited or not."
    )
    time_zone = models.CharField(
        max_length=60,
        blank=True,
        validators=[validate_time_zone],
        help_text="Such as Europe/London. Times are shown in it, and read in it if they name none.",
    )
    first_day = models.DateField(
        null=True, blank=True, help_text="The date of day 1, if the programme numbers its days."
    )
    is_sample = models.BooleanField(default=False, editable=False)
    # Each is renewed when what it stands for changes, so that every process drops its copy.
    atlas_token = models.CharField(max_length=32, default=new_token, editable=False)
    roster_token = models.CharField(max_length=32, default=new_token, editable=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("conferences:talks", args=[self.slug])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or timezone.get_default_timezone_name())

    def renew(self, token: str) -> None:
        setattr(self, token, new_token())
        Conference.objects.filter(pk=self.pk).update(**{token: getattr(self, token)})


class Affiliation(models.Model):
    class Source(models.TextChoices):
        GAZETTEER = "gazetteer", "The gazetteer"
        OPENALEX = "openalex", "OpenAlex"
        CORRECTED = "corrected", "An organiser"

    conference = models.ForeignKey(Conference, models.CASCADE, related_name="affiliations")
    name = models.TextField(blank=True)
    given_town = models.TextField(blank=True, help_text="As an attendee or their list gave it.")
    town = models.TextField(blank=True)
    country = models.TextField(blank=True)
    latitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-90), MaxValueValidator(90)]
    )
    longitude = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(-180), MaxValueValidator(180)]
    )
    source = models.CharField("placed by", max_length=9, choices=Source, blank=True)
    looked_up = models.BooleanField(default=False, help_text="OpenAlex has been asked.")

    def __str__(self) -> str:
        return self.name or self.given_town

    @property
    def place_name(self) -> str:
        return ", ".join(dict.fromkeys(filter(None, [self.town, self.country])))

    def move_to(self, place: Place, source: Source) -> None:
        self.town, self.country, self.latitude, self.longitude, _ = place
        self.source = "" if place.latitude is None else source


class PersonQuerySet(models.QuerySet["Person"]):
    def visible(self) -> PersonQuerySet:
        """Authors, whom the programme names anyway, and attendees who chose to be listed."""
        return self.filter(Q(is_author=True) | Q(attendee__listed=True))


class Person(models.Model):
    """A name at a conference. All that an attendee does or tells is kept on `Attendee`."""

    conference = models.ForeignKey(Conference, models.CASCADE, related_name="people")
    name = models.TextField(blank=True)
    key = models.TextField(blank=True, help_text="The plain form of a name that organisers gave.")
    is_author = models.BooleanField(default=False)
    affiliation = models.ForeignKey(Affiliation, models.SET_NULL, null=True, related_name="authors")
    earlier_papers = models.JSONField(default=list, help_text="Ids of an author's, in the corpus.")
    changed = models.DateTimeField(null=True, help_text="When their publications last changed.")

    objects = PersonQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "people"

    def __str__(self) -> str:
        return self.name or "A reader"


class Talk(models.Model):
    conference = models.ForeignKey(Conference, models.CASCADE, related_name="talks")
    number = models.PositiveIntegerField(help_text="Its place in the programme.")
    uid = models.TextField("organisers' id", blank=True)
    title = models.TextField()
    abstract = models.TextField(blank=True)
    keywords = models.JSONField(default=list)
    author_names = models.JSONField(default=list)
    session = models.TextField(blank=True)
    room = models.TextField(blank=True)
    day = models.TextField(blank=True, help_text="As the programme gives it, if it is no date.")
    held_on = models.DateField(null=True, help_text="Only if it has no time.")
    start = models.DateTimeField(null=True)
    end = models.DateTimeField(null=True)
    is_local_time = models.BooleanField(default=False, help_text="Its times named no zone.")
    doi = models.TextField("DOI", blank=True)
    url = models.TextField("URL", blank=True)
    withdrawn = models.BooleanField(default=False, help_text="The latest programme lacks it.")
    bookmark_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number", "id"]
        indexes = [models.Index(fields=["conference", "bookmark_count"], name="talk_popularity")]

    def __str__(self) -> str:
        return self.title

    @property
    def venue(self) -> str:
        session = f"Session {self.session}" if self.session.isdecimal() else self.session
        return " · ".join(filter(None, [self.room, session]))

    def date_at(self, conference: Conference) -> date | None:
        if self.start:
            return self.start.astimezone(conference.zone).date()
        if conference.first_day and self.day.isdecimal() and len(self.day) < 3:
            return conference.first_day + timedelta(int(self.day) - 1)
        return self.held_on


class Authorship(models.Model):
    talk = models.ForeignKey(Talk, models.CASCADE, related_name="authorships")
    person = models.ForeignKey(Person, models.CASCADE, related_name="authorships")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"An author of talk {self.talk_id}"
