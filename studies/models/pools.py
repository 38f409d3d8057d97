"""The preset feeds of a controlled study, and the judgements that make its pools."""

from django.conf import settings
from django.db import models

from studies.models.study import Study


class Pool(models.TextChoices):
    TRUE_POSITIVE = "tp", "True positive"
    FALSE_POSITIVE = "fp", "False positive"
    FALSE_NEGATIVE = "fn", "False negative"
    TRUE_NEGATIVE = "tn", "True negative"


class PresetFeed(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="preset_feeds")
    topic = models.CharField(max_length=50)
    recipe = models.JSONField(help_text="The parts of the design that it was made from.")
    seed_ids = models.JSONField()
    model = models.JSONField()
    steering_rows = models.JSONField()

    class Meta:
        verbose_name, verbose_name_plural = "feed to label", "feeds to label"
        constraints = [models.UniqueConstraint(fields=["study", "topic"], name="one_preset_feed")]

    def __str__(self) -> str:
        return self.study.design.topics.get(self.topic, {}).get("label", self.topic)


class Candidate(models.Model):
    """One paper of a preset feed, with its frozen local explanation."""

    feed = models.ForeignKey(PresetFeed, models.CASCADE, related_name="candidates")
    paper_id = models.BigIntegerField()
    rank = models.PositiveSmallIntegerField()
    terms = models.JSONField()
    zone = models.CharField(
        max_length=6, blank=True, help_text="“top” or “bottom” if the labellers judge it."
    )
    pool = models.CharField(max_length=2, choices=Pool, blank=True)
    edited = models.BooleanField(default=False, help_text="The experimenter chose its pool.")
    covers_topic = models.BooleanField(default=False)

    class Meta:
        ordering = ["feed_id", "rank"]

    def __str__(self) -> str:
        return f"Paper {self.paper_id}"


class Mark(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="marks")
    labeller = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    relevant = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "labeller"], name="one_mark")]

    def __str__(self) -> str:
        return "Relevant" if self.relevant else "Not relevant"
