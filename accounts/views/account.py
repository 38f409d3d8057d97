"""The account page and its actions."""

from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts import archive
from accounts.access import account_holder, owned
from accounts.forms import PreferencesForm, TokenForm
from accounts.leaving import delete_account
from accounts.models import ApiToken
from accounts.tokens import create_token
from common.errors import Refusal


def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = PreferencesForm(request.POST, instance=account_holder(request))
    if not form.is_valid():
        return _page(request, form=form)
    form.save()
    messages.success(request, "Your preferences are saved.")
    return redirect("accounts:account")


@require_POST
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise Refusal("Give the token a name of at most 100 characters.")
    _, secret = create_token(account_holder(request), form.cleaned_data["name"])
    return _page(request, secret=secret)


@require_POST
def revoke_token(request: HttpRequest, id: int) -> HttpResponse:
    token = owned(ApiToken, request, pk=id)
    token.delete()
    messages.success(request, f"The token “{token.name}” is revoked.")
    return redirect("accounts:account")


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return archive.download(account_holder(request))


@require_POST
def load(request: HttpRequest) -> HttpResponse:
    user, files = account_holder(request), request.FILES.getlist("file")
    try:
        if not files:
            raise Refusal("Choose a file to load.")
        archive.load_account(user, files[0].read())
    except Refusal as refusal:
        return _page(request, refusal.status, load_problem=refusal)
    messages.success(request, "The file is loaded, apart from any consent to share or be listed.")
    return redirect("accounts:account")


@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    user = account_holder(request)
    if request.method != "POST":
        return render(request, "accounts/delete.html")
    try:
        delete_account(user, request.POST.get("confirmation", ""))
    except Refusal as refusal:
        return render(request, "accounts/delete.html", {"error": refusal}, status=refusal.status)
    auth.logout(request)
    messages.success(request, "Your account and everything in it are deleted.")
    return redirect("accounts:sign-in")


def _page(request: HttpRequest, status: int = 200, **context: Any) -> HttpResponse:
    user = account_holder(request)
    context = {"form": PreferencesForm(instance=user), "tokens": user.tokens.all(), **context}
    return render(request, "accounts/account.html", context, status=status)
