from datetime import timedelta

from django.conf import settings
from django.tasks import task

from common.schedule import every
from digests.sending import send_due


@every(timedelta(minutes=30))
@task()
def send_digests() -> str:
    if not settings.EMAIL_CONFIGURED:
        return "This site sends no e-mail."
    outcomes = ", ".join(f"{count:,} {outcome}" for outcome, count in send_due().items())
    return f"Digests: {outcomes or 'none was due'}."
