from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view, parser_classes
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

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
from common.api import PageQuery, one_by_one, page_of, paged, validated


@extend_schema(request=AccountSerializer, responses=AccountSerializer)
@api_view(["GET", "PATCH"])
def account(request: Request) -> Response:
    """Your account and preferences. A token cannot change the e-mail address."""
    user = account_holder(request)
    if request.method == "PATCH":
        changed = AccountSerializer(user, request.data, partial=True)
        changed.is_valid(raise_exception=True)
        if changed.validated_data.get("email", user.email) != user.email:
            refuse_token(request, "change the e-mail address")
        changed.save()
    return Response(AccountSerializer(user).data)


@extend_schema(methods=["GET"], responses=OpenApiTypes.OBJECT)
@extend_schema(methods=["POST"], request=AccountFileSerializer, responses=LoadedPartsSerializer)
@api_view(["GET", "POST"])
@parser_classes([MultiPartParser])
def all_data(request: Request) -> HttpResponse:
    """Download all your data, or load such a download into this account, all or nothing."""
    user = account_holder(request)
    if request.method == "POST":
        file = validated(AccountFileSerializer, request.data)["file"]
        return Response({"parts": archive.load_account(user, file.read())})
    return archive.download(user)


@extend_schema(request=LeavingSerializer, responses={204: None})
@api_view(["POST"])
def delete(request: Request) -> Response:
    """Delete your account and everything in it."""
    delete_account(account_holder(request), **validated(LeavingSerializer, request.data))
    return Response(status=204)


@extend_schema(
    "account_tokens_list",
    methods=["GET"],
    parameters=[PageQuery],
    responses=page_of(TokenSerializer),
)
@extend_schema(methods=["POST"], request=NewTokenSerializer, responses={201: NewTokenSerializer})
@api_view(["GET", "POST"])
def tokens(request: Request) -> Response:
    """Your API tokens, newest first. Making one takes a signed-in browser, not a token."""
    user = account_holder(request)
    if request.method == "POST":
        refuse_token(request, "make another token")
        token, secret = create_token(user, **validated(NewTokenSerializer, request.data))
        return Response({**TokenSerializer(token).data, "token": secret}, 201)
    return paged(request, user.tokens.all(), one_by_one(TokenSerializer))


@extend_schema(responses={204: None})
@api_view(["DELETE"])
def revoke(request: Request, id: int) -> Response:
    """Revoke a token."""
    owned(ApiToken, request, pk=id).delete()
    return Response(status=204)


urlpatterns = [
    path("account/", account, name="account"),
    path("account/archive/", all_data, name="account-archive"),
    path("account/delete/", delete, name="account-delete"),
    path("account/tokens/", tokens, name="tokens"),
    path("account/tokens/<int:id>/", revoke, name="token"),
]
