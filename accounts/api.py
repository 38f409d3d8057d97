from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import archive
from accounts.access import account_holder, owned
from accounts.authentication import refuse_token
from accounts.leaving import delete_account
from accounts.models import ApiToken
from accounts.serializers import (
    AccountFileSerializer,
    AccountSerializer,
    LeavingSerializer,
    LoadedPartsSerializer,
    NewTokenSerializer,
    TokenSerializer,
)
from accounts.tokens import create_token
from common.api import validated


class Account(APIView):
    serializer_class = AccountSerializer

    def get(self, request: Request) -> Response:
        """Your account and preferences."""
        return Response(AccountSerializer(account_holder(request)).data)

    def patch(self, request: Request) -> Response:
        """Change your preferences. A token cannot change the e-mail address."""
        user = account_holder(request)
        account = AccountSerializer(user, request.data, partial=True)
        account.is_valid(raise_exception=True)
        if account.validated_data.get("email", user.email) != user.email:
            refuse_token(request, "change the e-mail address")
        account.save()
        return Response(account.data)


class Archive(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponse:
        """Download all your data."""
        return archive.download(account_holder(request))

    @extend_schema(request=AccountFileSerializer, responses=LoadedPartsSerializer)
    def post(self, request: Request) -> Response:
        """Load a download into this account, all or nothing."""
        user = account_holder(request)
        file = validated(AccountFileSerializer, request.data)["file"]
        return Response({"parts": archive.load_account(user, file.read())})


class Deletion(APIView):
    @extend_schema(request=LeavingSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete your account and everything in it."""
        delete_account(account_holder(request), **validated(LeavingSerializer, request.data))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Tokens(generics.GenericAPIView[ApiToken]):
    @extend_schema(responses=TokenSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your API tokens, newest first."""
        page = self.paginate_queryset(account_holder(request).tokens.all())
        return self.get_paginated_response(TokenSerializer(page, many=True).data)

    @extend_schema(request=NewTokenSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token. It takes a signed-in browser: a token cannot make another."""
        refuse_token(request, "make another token")
        user = account_holder(request)
        token, secret = create_token(user, **validated(NewTokenSerializer, request.data))
        return Response({**TokenSerializer(token).data, "token": secret}, status.HTTP_201_CREATED)


class Token(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        owned(ApiToken, request, pk=id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path("account/", Account.as_view(), name="account"),
    path("account/archive/", Archive.as_view(), name="account-archive"),
    path("account/delete/", Deletion.as_view(), name="account-delete"),
    path("account/tokens/", Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:id>/", Token.as_view(), name="token"),
]
