"""One digest as an e-mail."""

from email.policy import default as default_policy
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.defaultfilters import pluralize
from django.template.loader import render_to_string

from common.addresses import site_address
from digests.choosing import Item
from digests.models import Subscription
from papers.text import as_subject


class Letter(EmailMultiAlternatives):
    unsubscribe: str

    def message(self, *, policy: Any = default_policy) -> Any:
        """Folding would encode a long address, and mail programs would no longer find it."""
        message = super().message(policy=policy.clone(refold_source="none"))
        message.set_raw("List-Unsubscribe", f"<{self.unsubscribe}>")
        return message


def letter(subscription: Subscription, items: list[Item]) -> Letter:
    feed, unsubscribe = subscription.feed, subscription.unsubscribe_address
    context = {
        "feed": feed,
        "items": items,
        "frequency": subscription.frequency,
        "feed_page": settings.SITE_URL + feed.get_absolute_url(),
        "settings_page": site_address("digests:subscribe", feed.pk),
        "unsubscribe": unsubscribe,
    }
    message = Letter(
        subject=as_subject(f"{len(items)} paper{pluralize(len(items))} for you: {feed.name}"),
        body=render_to_string("digests/letter.txt", context),
        to=[feed.owner.email],
        headers={
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
            "Auto-Submitted": "auto-generated",
        },
    )
    message.unsubscribe = unsubscribe
    message.attach_alternative(render_to_string("digests/letter.html", context), "text/html")
    return message
