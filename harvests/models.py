from django.db import models
from django.utils import timezone


class Status(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    POSTPONED = "postponed"
    FAILED = "failed"
    STOPPED = "stopped"


class Harvests(models.QuerySet["Harvest"]):
    def with_last_run(self) -> Harvests:
        latest = models.Prefetch("runs", Run.objects.all()[:1], to_attr="latest_runs")
        return self.prefetch_related(latest)


class Harvest(models.Model):
    """Something that the site follows, and how far it has been read."""

    class Kind(models.TextChoices):
        ARXIV = "arxiv", "arXiv"
        TOPIC = "topic", "OpenAlex topic"
        INSTITUTION = "institution", "OpenAlex institution"
        AUTHOR = "author", "OpenAlex author"
        SEARCH = "search", "OpenAlex search"

    kind = models.CharField(max_length=12, choices=Kind)
    query = models.TextField(help_text="A category, an OpenAlex id or the words of a search.")
    name = models.TextField(blank=True)
    followed = models.BooleanField(default=True)
    since = models.DateField(help_text="The first day that was asked for.")
    resume_from = models.DateField(help_text="Where the next listing starts.")
    token = models.TextField(blank=True, help_text="The next page of an unfinished listing.")
    caught_up = models.DateField(null=True, blank=True, help_text="When a listing last ended.")
    due = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField("failures in a row", default=0)

    objects = Harvests.as_manager()
    latest_runs: list[Run]  # set by `with_last_run`

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("kind", "query", name="one_harvest_a_query")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.query}"

    @property
    def service(self) -> str:
        return "arXiv" if self.kind == self.Kind.ARXIV else "OpenAlex"

    @property
    def last_run(self) -> Run | None:
        return next(iter(self.latest_runs), None)

    @property
    def status(self) -> str:
        run = self.last_run
        if run and (run.status == Status.RUNNING or self.due > timezone.now()):
            return run.status
        return Status.WAITING


class Intake(models.Model):
    """An account of records on their way into the corpus."""

    started = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    message = models.TextField(blank=True)
    added = models.PositiveIntegerField(default=0)
    updated = models.PositiveIntegerField(default=0)
    matched = models.PositiveIntegerField("unchanged", default=0)
    skipped = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["-pk"]

    @property
    def read(self) -> int:
        return self.added + self.updated + self.matched + self.skipped

    @property
    def summary(self) -> str:
        counts = {
            "added": self.added,
            "updated": self.updated,
            "unchanged": self.matched,
            "skipped": self.skipped,
        }
        parts = [f"{count:,} {label}" for label, count in counts.items() if count]
        return ", ".join(parts) or "no records"

    @property
    def outcome(self) -> str:
        return f"{self.status}, {self.summary}. {self.message}".strip()

    def finish(self, status: Status, message: str = "") -> None:
        self.status, self.message, self.finished = status, message, timezone.now()
        self.save()


class Run(Intake):
    harvest = models.ForeignKey(Harvest, models.CASCADE, related_name="runs")

    class Meta(Intake.Meta):
        verbose_name = "harvest run"

    def __str__(self) -> str:
        return f"{self.harvest}: {self.outcome}"


class Upload(Intake):
    """A file of papers for the shared corpus. The file goes once it is read; the report stays."""

    name = models.TextField()
    file = models.FileField(upload_to="corpus", blank=True)
    skips = models.JSONField(default=list, blank=True, help_text="Each as [position, reason].")

    def __str__(self) -> str:
        return self.name


class Pace(models.Model):
    """The earliest moment at which any process may send a service its next request."""

    service = models.CharField(primary_key=True, max_length=40)
    not_before = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)

    class Meta:
        verbose_name = "wait for a service"
        verbose_name_plural = "waits for services"

    def __str__(self) -> str:
        return self.service
