from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html

from accounts.joining import sign_up_is_open
from accounts.models import ApiToken, Invitation, SignUpPolicy, User
from accounts.passwords import reset_link
from common.admin import copyable


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    fieldsets = [
        *(auth_admin.UserAdmin.fieldsets or []),
        ("Whypaper", {"fields": ["unified_explanations", "shares_saves"]}),
    ]
    readonly_fields = ["shares_saves"]  # consent is the reader's to give
    actions = ["give_reset_links"]

    @admin.action(description="Make a password reset link", permissions=["change"])
    def give_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            text = "Give this to {}. It works once, within three days: {}"
            messages.success(request, format_html(text, user, copyable(reset_link(user))))


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    when_empty = "“Add invitation” makes a link with which one reader can sign up."
    list_display = ["__str__", "link", "expires_at", "used_at"]
    search_fields = ["note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return super().get_queryset(request).filter(makes_first_admin=False)

    def get_readonly_fields(self, request: HttpRequest, obj: Invitation | None = None) -> list[str]:
        return ["link", "used_at"] if obj else []

    def link(self, invitation: Invitation) -> str:
        if invitation.used_at:
            return "Used"
        return "Expired" if invitation.expires_at <= timezone.now() else copyable(invitation.link)


@admin.register(SignUpPolicy)
class SignUpPolicyAdmin(admin.ModelAdmin[SignUpPolicy]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        SignUpPolicy.objects.get_or_create(pk=1, defaults={"is_open": sign_up_is_open()})
        return super().changelist_view(request, extra_context)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin[ApiToken]):
    """An admin can see and revoke tokens, but not make one or hand it to another owner."""

    list_display = ["name", "owner", "hint", "created_at", "last_used_at"]
    readonly_fields = ["owner", "hint", "created_at", "last_used_at"]
    search_fields = ["name", "owner__username", "hint"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
