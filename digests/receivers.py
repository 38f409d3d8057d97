from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import ApiToken, User
from digests.models import AtomFeed


@receiver(pre_delete, sender=ApiToken)
def revoke_addresses(instance: ApiToken, origin: Any, **_: Any) -> None:
    """Or a token's thief could go on reading the feeds after it was revoked."""
    if not isinstance(origin, User):  # whose feeds go too
        AtomFeed.objects.filter(shown_to=instance).delete()
