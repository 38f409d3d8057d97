"""A reader's interest profile. Every change is saved at once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction

from accounts.models import User
from advisors.keywords import Keyword
from advisors.models import Directory, Profile
from advisors.wanting import want_articles
from common.errors import Refusal

LOWEST, START, HIGHEST = 1, 5, 10


def profile_of(owner: User, scope: str = "") -> Profile:
    return Profile.objects.select_related("directory").get_or_create(owner=owner, scope=scope)[0]


def weights_of(profile: Profile) -> dict[Keyword, int]:
    return {Keyword(name, label): weight for name, label, weight in profile.keywords}


def add_keywords(profile: Profile, weights: Mapping[Keyword, int]) -> list[Keyword]:
    """Returns those that were new. The others keep their sliders."""
    with locked(profile):
        present = {name for name, _, _ in profile.keywords}
        new = {keyword.name: keyword for keyword in weights if keyword.name not in present}
        check_size(len(present) + len(new))
        profile.keywords += [[*keyword, weights[keyword]] for keyword in new.values()]
        profile.save(update_fields=["keywords"])
    want_articles(new.values())
    return list(new.values())


def set_weight(profile: Profile, name: str, weight: int) -> int:
    """Returns the weight from before."""
    with locked(profile):
        if not (row := next((row for row in profile.keywords if row[0] == name), None)):
            raise Refusal("That keyword is no longer in your profile. Reload the page.")
        before, row[2] = row[2], weight
        profile.save(update_fields=["keywords"])
    return before


def remove_keyword(profile: Profile, name: str) -> bool:
    """False if it was not there."""
    with locked(profile):
        before = len(profile.keywords)
        profile.keywords = [row for row in profile.keywords if row[0] != name]
        profile.save(update_fields=["keywords"])
    return len(profile.keywords) < before


def replace_keywords(profile: Profile, weights: Mapping[Keyword, int]) -> None:
    check_size(len(weights))
    profile.keywords = [[*keyword, weight] for keyword, weight in weights.items()]
    profile.save(update_fields=["keywords"])
    want_articles(weights.keys())


def choose_directory(profile: Profile, directory: Directory | None) -> None:
    profile.directory = directory
    profile.save(update_fields=["directory"])


def check_size(count: int) -> None:
    if count > settings.MAX_PROFILE_KEYWORDS:
        raise Refusal(f"A profile can have at most {settings.MAX_PROFILE_KEYWORDS} keywords.")


@contextmanager
def locked(profile: Profile) -> Iterator[None]:
    """Reloads the keywords and holds the profile, so that two tabs' changes both count."""
    with transaction.atomic():
        rows = Profile.objects.select_for_update().values_list("keywords", flat=True)
        profile.keywords = rows.get(pk=profile.pk)
        yield
