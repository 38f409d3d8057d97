from django.db import models


class ScheduledJob(models.Model):
    """When a repeating task was last enqueued. Workers race to move this time on."""

    task_path = models.CharField("task", max_length=200, unique=True)
    enqueued_at = models.DateTimeField("last enqueued")

    def __str__(self) -> str:
        return self.task_path
