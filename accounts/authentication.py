from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.models import ApiToken, User
from accounts.tokens import use_token


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if not token:
            raise AuthenticationFailed("This token is unknown or was revoked.")
        return token.owner, token


def refuse_token(request: Request, action: str) -> None:
    """For whatever would give a token's thief access that outlasts revoking it."""
    if isinstance(request.auth, ApiToken):
        raise PermissionDenied(f"An API token cannot {action}. Sign in and use the account page.")
