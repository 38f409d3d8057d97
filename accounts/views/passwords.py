"""Django's password views, with the site's pages."""

from hashlib import sha256
from typing import Any

from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.contrib.auth import views
from django.contrib.messages.views import SuccessMessageMixin
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from accounts import forms

RESET_MAIL_PAUSE_SECONDS = 300


class ChangePassword(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "accounts/change_password.html"
    form_class = forms.PasswordChangeForm
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed, and your other browsers are signed out."


class ForgotPassword(views.PasswordResetView):
    template_name = "accounts/forgot_password.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    form_class = forms.PasswordResetForm
    success_url = reverse_lazy("accounts:reset-sent")

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.EMAIL_CONFIGURED:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        address = sha256(form.cleaned_data["email"].casefold().encode()).hexdigest()
        if not cache.add(f"reset-mail:{address}", True, RESET_MAIL_PAUSE_SECONDS):
            return redirect(self.get_success_url())  # the form must not flood someone's inbox
        self.extra_email_context = {"site_url": settings.SITE_URL}
        return super().form_valid(form)


class SetPassword(SuccessMessageMixin[Any], views.PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    form_class = forms.SetPasswordForm
    success_url = reverse_lazy("accounts:sign-in")
    success_message = "Your password is set. Sign in with it."

    def form_valid(self, form: Any) -> HttpResponse:
        forget_failed_sign_ins(username=form.user.username)
        return super().form_valid(form)
