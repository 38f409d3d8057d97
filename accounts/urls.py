from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView, PasswordResetDoneView
from django.urls import path

from accounts.views import account, entering, passwords

app_name = "accounts"
urlpatterns = [
    path("sign-in/", entering.SignIn.as_view(), name="sign-in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign-out"),
    path("sign-up/", entering.sign_up, name="sign-up"),
    path("sign-up/<slug:code>/", entering.sign_up, name="invitation"),
    path("demo/<slug:key>/", entering.enter_demo, name="demo"),
    path("password/", login_not_required(passwords.ForgotPassword.as_view()), name="reset"),
    path(
        "password/sent/",
        PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html"),
        name="reset-sent",
    ),
    path("password/<uidb64>/<token>/", passwords.SetPassword.as_view(), name="set-password"),
    path("account/", account.account, name="account"),
    path("account/password/", passwords.ChangePassword.as_view(), name="change-password"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<int:id>/revoke/", account.revoke_token, name="revoke-token"),
    path("account/download/", account.download, name="download"),
    path("account/load/", account.load, name="load"),
    path("account/delete/", account.delete, name="delete"),
]
