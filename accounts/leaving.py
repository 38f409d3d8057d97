from axes.utils import reset as forget_failed_sign_ins
from django.conf import settings
from django.db import transaction
from django.db.models import ProtectedError, RestrictedError

from accounts.guest import is_guest
from accounts.joining import admins
from accounts.models import User
from accounts.throttling import HOUR, Allowance
from common.errors import Refusal

_guesses = Allowance(HOUR)


def delete_account(user: User, confirmation: str) -> None:
    """`confirmation` is the password or, for an account without one, the user name."""
    if is_guest(user):
        raise Refusal("The demo's own account stays. Sign up for another to try this.")
    if user.has_usable_password():
        # Or a stolen token could try passwords here, where the sign-in lock does not count them.
        if _guesses.spend(user.password, 1 / settings.AXES_FAILURE_LIMIT):
            raise Refusal("There were too many attempts. Try again in a few minutes.")
        if not user.check_password(confirmation):
            raise Refusal("That is not your password, so nothing was deleted.")
    elif confirmation != user.username:
        raise Refusal("That is not your user name, so nothing was deleted.")
    with transaction.atomic():
        if list(admins().select_for_update()) == [user]:
            raise Refusal("You are the only admin. Make someone else an admin first.")
        forget_failed_sign_ins(username=user.username)
        try:
            user.delete()
        except (ProtectedError, RestrictedError) as error:
            kind = next(iter(error.args[1]))._meta.verbose_name_plural
            raise Refusal(f"Others depend on your {kind}. Ask the admin to move them.") from None
