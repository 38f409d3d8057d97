import json
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from harvests.tasks import harvest_due, import_upload
from papers.models import Paper
from papers.samples import sample_records
from whypaper.jobs.queue import run_jobs

SAMPLES = sample_records()


def days_ago(days):
    return timezone.now().date() - timedelta(days=days)


def in_field(record, *categories):
    return replace(record, categories=categories)


def stored_titles():
    return sorted(Paper.objects.values_list("title", flat=True))


def titles(records):
    return sorted(record.title for record in records)


def snapshot(records):
    lines = [
        json.dumps({"id": f"2502.{90001 + number}", "title": record.title})
        for number, record in enumerate(records)
    ]
    return "\n".join(lines).encode()


def work():
    """Does what the worker would. Needs a transactional database."""
    for task in (harvest_due, import_upload):
        run_jobs(task.module_path, "tests")
