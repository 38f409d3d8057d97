from datetime import datetime, timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from common.addresses import new_secret, site_address

INVITATION_LIFETIME = timedelta(days=14)


class User(AbstractUser):
    is_participant = models.BooleanField(
        default=False, help_text="An account that a study made; it has no password and no tokens."
    )
    shares_saves = models.BooleanField(
        null=True,
        blank=True,
        help_text="Whether this reader's likes and bookmarks may count, unnamed, in others' feeds.",
    )
    unified_explanations = models.BooleanField(
        default=False, help_text="Show a paper's terms in the sidebar, not under its card."
    )


class SignUpPolicy(models.Model):
    """At most one row. Without it, sign-up is by invitation."""

    is_open = models.BooleanField(
        "anyone may sign up", default=False, help_text="Otherwise a reader needs an invitation."
    )

    class Meta:
        verbose_name_plural = "sign-up policy"
        verbose_name = "sign-up policy"

    def __str__(self) -> str:
        return "Anyone may sign up" if self.is_open else "Sign-up is by invitation"


def new_invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> InvitationQuerySet:
        return self.filter(used_at=None, expires_at__gt=timezone.now())


class Invitation(models.Model):
    code = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    note = models.CharField(max_length=200, blank=True, help_text="Whom it is for.")
    expires_at = models.DateTimeField(default=new_invitation_expiry)
    used_at = models.DateTimeField(null=True, editable=False)
    makes_first_admin = models.BooleanField(default=False, editable=False)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return self.note or f"Invitation {self.pk}"

    @property
    def link(self) -> str:
        return site_address("accounts:invitation", self.code)


class ApiToken(models.Model):
    owner = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    hint = models.CharField(max_length=12, editable=False, help_text="How the token begins.")
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, editable=False, help_text="To within an hour.")

    class Meta:
        ordering = ["-id"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name
