from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from accounts.models import User
from common.addresses import site_address


def reset_link(user: User) -> str:
    """The link that the reset mail would hold. It works once, within three days."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    token = default_token_generator.make_token(user)
    return site_address("accounts:set-password", uid, token)
