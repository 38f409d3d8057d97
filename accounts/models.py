from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_participant = models.BooleanField(
        default=False, help_text="An account that a study made; it has no password and no tokens."
    )
    shares_saves = models.BooleanField(
        null=True,
        blank=True,
        help_text="Whether this reader's likes and bookmarks may count, unnamed, in others' feeds.",
    )
    unified_explanations = models.BooleanField(
        default=False, help_text="Show a paper's terms in the sidebar, not under its card."
    )
