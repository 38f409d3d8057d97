from django.conf import settings
from django.db import models
from django.utils import timezone

MAX_NOTE_LENGTH = 2_000
MAX_URL_LENGTH = 1_000


class Named(models.Model):
    """Names a person by what they wrote, which holds in every graph and on every installation."""

    label = models.TextField("name")
    # The name by which rows are looked up, and {name: works}: see ranking.people.graph.Bylines.
    name = models.TextField(db_index=True, editable=False)
    bylines = models.JSONField(default=dict, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.label


class Identity(Named):
    """An admin's decision that these papers are by one person, who is no other identity."""

    decided = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name = "merged or split person"
        verbose_name_plural = "merged or split people"


class Directory(models.Model):
    """The researchers that it lists or that its institution has, within its categories."""

    name = models.CharField(max_length=120, unique=True)
    institution = models.CharField(
        max_length=200,
        blank=True,
        help_text="Its name or OpenAlex id. Its researchers are added from OpenAlex by a job.",
    )
    categories = models.CharField(
        max_length=500,
        blank=True,
        help_text="Such as “cs.AR, cs.DC”. Keeps those with a third of their papers in these.",
    )
    institution_read = models.DateTimeField(null=True, editable=False)
    outcome = models.TextField("OpenAlex's answer", blank=True, editable=False)
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "directories"

    def __str__(self) -> str:
        return self.name

    @property
    def category_names(self) -> tuple[str, ...]:
        return tuple(self.categories.replace(",", " ").replace(";", " ").split())


class Member(Named):
    """Has no bylines until a researcher of the graph is found to be this person."""

    directory = models.ForeignKey(Directory, models.CASCADE, related_name="members")
    from_institution = models.BooleanField(default=False, editable=False)
    affiliation = models.TextField(blank=True)
    page = models.URLField(max_length=MAX_URL_LENGTH, blank=True)
    keywords = models.TextField(blank=True, help_text="Apart by commas or semicolons.")
    paper = models.TextField(
        "a paper of theirs", blank=True, help_text="An arXiv id or DOI, to tell namesakes apart."
    )
    photo_url = models.URLField("photo's address", max_length=MAX_URL_LENGTH, blank=True)
    photo = models.BinaryField(default=b"")
    photo_problem = models.TextField(blank=True, editable=False)

    class Meta:
        verbose_name = "directory member"

    @property
    def keyword_list(self) -> list[str]:
        parts = self.keywords.replace(";", ",").replace("|", ",").split(",")
        return [part.strip() for part in parts if part.strip()]


class Scholar(Named):
    """What OpenAlex says of a researcher. None is unknown. A row not yet fetched is a request."""

    handle = models.TextField(unique=True, editable=False)
    openalex_id = models.CharField("OpenAlex id", max_length=20, blank=True)
    orcid = models.CharField("ORCID", max_length=19, blank=True)
    affiliation = models.TextField(blank=True)
    citations = models.PositiveIntegerField(null=True)
    h_index = models.PositiveIntegerField("h-index", null=True)
    i10_index = models.PositiveIntegerField("i10-index", null=True)
    fetched = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name = "OpenAlex record"


class Article(models.Model):
    """A keyword's entry in Wikipedia. A row not yet fetched is a request."""

    keyword = models.TextField(unique=True)
    asked_as = models.TextField()
    fetched = models.DateTimeField(null=True)
    title = models.TextField(blank=True)  # empty if there is no entry
    url = models.TextField("URL", blank=True)
    summary = models.TextField(blank=True)
    links = models.JSONField(default=list)  # as names of terms
    wrong = models.BooleanField(default=False, help_text="It is about something else: ignore it.")
    changed = models.DateTimeField(auto_now=True, db_index=True)

    class Meta:
        verbose_name = "Wikipedia article"

    def __str__(self) -> str:
        return self.keyword


class ArticleCategory(models.Model):
    article = models.ForeignKey(Article, models.CASCADE, related_name="categories")
    name = models.TextField(db_index=True)

    class Meta:
        verbose_name = "Wikipedia category"
        verbose_name_plural = "Wikipedia categories"

    def __str__(self) -> str:
        return self.name


class Profile(models.Model):
    """A reader's interests and shortlist. A study gives each of its tasks a scope of its own."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=100, blank=True)
    keywords = models.JSONField(default=list)  # [name, label, weight], in the order of adding
    directory = models.ForeignKey(Directory, models.SET_NULL, null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "scope"], name="one_profile")]
        verbose_name = "interest profile"

    def __str__(self) -> str:
        return ", ".join(label for _, label, _ in self.keywords) or "No keywords"


class Pick(Named):
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="picks")
    note = models.TextField(blank=True, max_length=MAX_NOTE_LENGTH)
    added = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name = "shortlisted advisor"
