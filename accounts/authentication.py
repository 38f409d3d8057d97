from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import ApiToken, User
from accounts.tokens import use_token


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = use_token(key)
        if not token:
            raise AuthenticationFailed("This token is unknown or was revoked.")
        return token.owner, token
