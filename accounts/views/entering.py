"""Signing up and signing in."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import SignInForm, SignUpForm
from accounts.guest import guest, guest_key, needs_no_key
from accounts.joining import admins, join, sign_up_is_open, usable_invitation
from accounts.models import User
from common.errors import refusal_page


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Someone who has just signed out, or who wants the form, comes with no page to go on to.
        if self.get_redirect_url() and needs_no_key(request) and (user := guest()):
            sign_in(request, user)
            return redirect(self.get_redirect_url())
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            lacks_admin=not settings.DEMO and not admins().exists(),
            sign_up_is_open=sign_up_is_open(),
            offers_guest=needs_no_key(self.request) and guest(),
            **kwargs,
        )


@login_not_required
@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest, code: str | None = None) -> HttpResponse:
    invitation = usable_invitation(code) if code else None
    if not invitation and not sign_up_is_open():
        context = {"lacks_admin": not admins().exists()}
        return render(request, "accounts/by_invitation.html", context, status=403)
    first_admin = bool(invitation and invitation.makes_first_admin)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.save(commit=False)
        join(user, invitation)
        sign_in(request, user)
        return redirect("harvests:setup" if first_admin else settings.LOGIN_REDIRECT_URL)
    return render(request, "accounts/sign_up.html", {"form": form, "first_admin": first_admin})


@login_not_required
@never_cache
def enter_demo(request: HttpRequest, key: str) -> HttpResponse:
    user = guest()
    if not user or not constant_time_compare(key, guest_key()):
        raise Http404
    sign_in(request, user)
    return redirect(settings.LOGIN_REDIRECT_URL)


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for admin's own form, so that the site has one."""
    if request.user.is_authenticated and not request.user.is_staff:
        return refusal_page(request, "Only admins can open that. Sign out, and in as one.", 403)
    return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
