from django.conf import settings
from django.db import models
from django.utils import timezone

from conferences.models import Conference
from studies.models.study import new_code

CONSENT = (
    "We are studying how people use the sliders. If you agree, we record which lists you open, "
    "which sliders you move and what you click, under a random code and without your name.\n\n"
    "Everything works the same if you decline. You can withdraw at any time, which erases your "
    "records."
)


class FieldStudy(models.Model):
    conference = models.OneToOneField(Conference, models.PROTECT, related_name="+")
    consent_text = models.TextField(default=CONSENT, help_text="Say who you are, and how to ask.")
    is_open = models.BooleanField(
        "open", default=True, help_text="While it is closed nobody is asked and nothing is logged."
    )

    class Meta:
        verbose_name_plural = "field studies"

    def __str__(self) -> str:
        return f"Field study at {self.conference}"


class Consent(models.Model):
    """A reader's answer. A no is kept only so that they are not asked again."""

    study = models.ForeignKey(FieldStudy, models.CASCADE, related_name="consents")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    given = models.BooleanField()
    pseudonym = models.CharField(max_length=10, default=new_code)
    answered = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "study"], name="one_field_consent")]

    def __str__(self) -> str:
        return self.pseudonym


class FieldEvent(models.Model):
    consent = models.ForeignKey(Consent, models.CASCADE, related_name="events")
    time = models.DateTimeField(default=timezone.now)
    tuner = models.CharField(max_length=10)  # papers or people
    action = models.CharField(max_length=10)  # view, slider or click
    target = models.CharField(max_length=30)  # the order, the slider, or what was clicked
    value = models.BigIntegerField(null=True, help_text="The slider's value, or the talk's id.")

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"
