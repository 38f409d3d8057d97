"""What participants did, said and scored. `position` is a step's place in their plan."""

from django.db import models

from studies.models.study import Participant


class Event(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="events")
    position = models.PositiveSmallIntegerField()
    time = models.DateTimeField()
    action = models.CharField(max_length=50)
    details = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.action


class Answer(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="answers")
    position = models.PositiveSmallIntegerField()
    item = models.CharField(max_length=50)
    paper_id = models.BigIntegerField(null=True)  # in the study's frozen papers, so no foreign key
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.item


class Measure(models.Model):
    """Worked out when its step ends, so that results need not read the log."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="measures")
    condition = models.CharField(max_length=50, blank=True)
    topic = models.CharField(max_length=50, blank=True)
    name = models.CharField(max_length=60)
    value = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["participant", "condition", "name"], name="one_measure")
        ]

    def __str__(self) -> str:
        return self.name
