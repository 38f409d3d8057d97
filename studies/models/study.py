"""A study and its people."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from common.addresses import new_secret, site_address
from studies.design.document import Design, Step, parsed


def new_seed() -> int:
    return secrets.randbelow(10**6)


def new_code() -> str:
    """Consonants, so that it spells nothing and no spreadsheet takes it for a number."""
    return "".join(secrets.choice("BCDFGHJKLMNPQRSTVWXZ") for _ in range(8))


class Study(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OPEN = "open"
        CLOSED = "closed"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="studies")
    name = models.CharField(max_length=120, help_text="Participants do not see it.")
    state = models.CharField(max_length=6, choices=State, default=State.DRAFT, editable=False)
    # Text, because PostgreSQL's JSON type would reorder its parts.
    design_json = models.TextField(editable=False)
    seed = models.PositiveIntegerField(
        default=new_seed, help_text="The same seed and arrivals give the same assignments."
    )
    places = models.PositiveIntegerField(
        default=30,
        validators=[MinValueValidator(1)],
        help_text="Newcomers are turned away while this many have finished or are at work.",
    )
    drop_out_minutes = models.PositiveIntegerField(
        "minutes until drop-out",
        default=60,
        validators=[MinValueValidator(1)],
        help_text="The place of someone who is idle this long is refilled. They can still return.",
    )
    has_shared_link = models.BooleanField(
        "admit by the shared link", default=True, help_text="Otherwise only personal links work."
    )
    panel_parameter = models.SlugField(
        blank=True,
        help_text="If a panel sends people, the name of its id in the link, such as PROLIFIC_PID. "
        "The shared link then admits nobody without one.",
    )
    completion_code = models.CharField(
        max_length=40, blank=True, help_text="Leave empty to give each participant their own."
    )
    return_url = models.URLField(
        "return address",
        max_length=500,
        blank=True,
        help_text="Offered at the end. {code} and {panel_id} in it are filled in.",
    )
    labellers = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="+",
        limit_choices_to={"is_staff": True, "is_active": True},
        help_text="The three who judge the preset feeds. They need staff status and nothing more.",
    )
    link_code = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    arrivals = models.PositiveIntegerField(default=0, editable=False)
    opened = models.DateTimeField(null=True, editable=False)
    generation = models.CharField(max_length=100, blank=True, editable=False)
    frozen_sliders = models.JSONField(default=dict, editable=False)

    class Meta:
        verbose_name_plural = "studies"

    def __str__(self) -> str:
        return self.name

    @property
    def design(self) -> Design:
        return parsed(self.design_json)

    @property
    def link(self) -> str:
        return site_address("studies:join", self.link_code)

    def idle_since(self) -> datetime:
        return timezone.now() - timedelta(minutes=self.drop_out_minutes)


class Participant(models.Model):
    """Made at consent. Withdrawal leaves only the arm, the kind and `panel_digest`."""

    class Kind(models.TextChoices):
        REAL = "real"
        SIMULATED = "simulated"
        PREVIEW = "preview"

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=9, choices=Kind, default=Kind.REAL)
    pseudonym = models.CharField(max_length=10, default=new_code)
    key = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    panel_id = models.CharField(max_length=200, blank=True)
    panel_digest = models.CharField(max_length=64, blank=True, editable=False)
    own_code = models.CharField(max_length=10, default=new_code)
    generation = models.CharField(max_length=100, editable=False)

    arm = models.CharField(max_length=50)
    conditions = models.JSONField(default=list)
    topics = models.JSONField(default=list)

    position = models.PositiveSmallIntegerField(default=0, help_text="The current step, from 0.")
    step_started = models.DateTimeField(null=True)
    notes = models.JSONField(default=dict, editable=False)  # what steps keep for later ones
    session = models.JSONField(default=dict, editable=False)
    consented = models.DateTimeField(null=True)
    last_seen = models.DateTimeField(null=True)
    finished = models.DateTimeField(null=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["study", "panel_digest"],
                condition=~models.Q(panel_digest=""),
                name="one_turn_a_panel_id",
            )
        ]

    def __str__(self) -> str:
        return self.pseudonym

    @property
    def plan(self) -> list[Step]:
        return self.study.design.plan(self.arm, tuple(self.conditions), tuple(self.topics))

    @property
    def step(self) -> Step:
        return self.plan[self.position]

    @property
    def is_preview(self) -> bool:
        return self.kind == self.Kind.PREVIEW

    @property
    def status(self) -> str:
        if self.withdrawn or not self.last_seen:
            return "withdrawn"
        if self.finished:
            return "finished"
        return "dropped out" if self.last_seen < self.study.idle_since() else "at work"

    @property
    def completion_code(self) -> str:
        return self.study.completion_code or self.own_code

    @property
    def resume_link(self) -> str:
        return site_address("studies:resume", self.key)


class PersonalLink(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="links")
    note = models.CharField(max_length=200, help_text="Whom it is for.")
    code = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    participant = models.OneToOneField(
        Participant, models.SET_NULL, null=True, editable=False, related_name="personal_link"
    )
    used = models.BooleanField(default=False, editable=False)

    def __str__(self) -> str:
        return self.note

    @property
    def link(self) -> str:
        return site_address("studies:invited", self.code)
