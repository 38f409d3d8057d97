"""Who may make an account. The first admin's link is an invitation like any other."""

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Invitation, SignUpPolicy, User, new_invitation_expiry
from common.errors import Refusal

SPENT = "This link has been used or has expired. Sign in, or ask the admin for a new one."


def admins() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)


def sign_up_is_open() -> bool:
    policy = SignUpPolicy.objects.first()
    return policy.is_open if policy else settings.DEMO


def first_admin_link() -> str | None:
    """The same link until it is used; each call renews it."""
    if admins().exists():
        return None
    unused = Invitation.objects.filter(makes_first_admin=True, used_at=None)
    unused.update(expires_at=new_invitation_expiry())
    return (unused.first() or Invitation.objects.create(makes_first_admin=True)).link


def usable_invitation(code: str) -> Invitation:
    invitation = Invitation.objects.usable().filter(code=code).first()
    if not invitation or (invitation.makes_first_admin and admins().exists()):
        raise Refusal(SPENT)
    return invitation


@transaction.atomic
def join(user: User, invitation: Invitation | None) -> None:
    if invitation:
        # Of two requests with one link, only one changes the row.
        if not Invitation.objects.usable().filter(pk=invitation.pk).update(used_at=timezone.now()):
            raise Refusal(SPENT)
        user.is_staff = user.is_superuser = invitation.makes_first_admin
    try:
        user.save()
    except IntegrityError:
        raise Refusal("That user name was taken a moment ago. If it was you, sign in.") from None
