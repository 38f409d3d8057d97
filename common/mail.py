"""What all of the site's e-mail shares: the connection, and what counts as a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

from django.core.mail import mailers
from django.core.mail.backends.base import BaseEmailBackend

# A ValueError is an address that cannot be written in an envelope.
REFUSALS = (SMTPRecipientsRefused, SMTPSenderRefused, SMTPDataError, ValueError)


class NoMailServer(Exception):
    pass


@contextmanager
def connected() -> Iterator[BaseEmailBackend]:
    """For one message, so that a server which hangs up on one address takes no other."""
    mailer = mailers.default
    try:
        mailer.open()
    except OSError as error:
        raise NoMailServer(f"Cannot use the mail server in WHYPAPER_EMAIL_URL: {error}") from error
    try:
        yield mailer
    finally:
        with suppress(OSError):
            mailer.close()
