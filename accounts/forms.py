from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms

from accounts.models import ApiToken, User

EMAIL_HELP = "For digests, and for a link if you forget your password."
PASSWORD_HELP = "At least 8 characters, not all digits, and not a common password."


class PlainWording(forms.BaseForm):
    """Django's account forms in the site's words."""

    WORDING = {
        "username": ("User name", ""),
        "email": ("E-mail address", ""),
        "old_password": ("Current password", ""),
        "password1": ("Password", PASSWORD_HELP),
        "password2": ("Password again", ""),
        "new_password1": ("New password", PASSWORD_HELP),
        "new_password2": ("New password again", ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name in self.fields.keys() & self.WORDING.keys():
            self.fields[name].label, self.fields[name].help_text = self.WORDING[name]


class SignInForm(PlainWording, auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That user name and password do not match. Capital letters count.",
    }


class SignUpForm(PlainWording, auth_forms.UserCreationForm[User]):
    WORDING = {**PlainWording.WORDING, "email": ("E-mail address (optional)", EMAIL_HELP)}

    class Meta(auth_forms.UserCreationForm.Meta):
        model = User
        fields = ("username", "email")


class PasswordChangeForm(PlainWording, auth_forms.PasswordChangeForm):
    pass


class PasswordResetForm(PlainWording, auth_forms.PasswordResetForm):
    pass


class SetPasswordForm(PlainWording, auth_forms.SetPasswordForm):
    pass


class PreferencesForm(PlainWording, forms.ModelForm[User]):
    WORDING = {"email": ("E-mail address", EMAIL_HELP)}

    class Meta:
        model = User
        fields = ["email", "unified_explanations", "shares_saves"]
        labels = {
            "unified_explanations": "Show “Why this paper”",
            "shares_saves": "Let my likes and bookmarks count in other readers’ feeds",
        }
        help_texts = {
            "unified_explanations": "",
            "shares_saves": "They count only if you say yes, and never under your name.",
        }
        widgets = {
            "unified_explanations": forms.Select(
                choices=[
                    (False, "Under the paper"),
                    (True, "In the sidebar, with the feed’s terms"),
                ]
            ),
            "shares_saves": forms.Select(
                choices=[(None, "Not decided"), (True, "Yes"), (False, "No")]
            ),
        }


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
