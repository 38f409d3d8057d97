"""The interest profile and shortlist in an account's download."""

from typing import Any

from rest_framework import serializers

from accounts.archive import Many
from accounts.models import User
from advisors import profiles
from advisors.api.shapes import WeightedKeyword
from advisors.keywords import MAX_KEYWORD_LENGTH, Keyword
from advisors.models import MAX_NOTE_LENGTH, Directory, Pick, Profile
from advisors.naming import bylines_in, handle_of, usual_name
from advisors.shortlists import MOST_PICKS
from common.errors import Refusal

PART = "advisors"


class StoredKeyword(WeightedKeyword):
    keyword = serializers.CharField(max_length=2 * MAX_KEYWORD_LENGTH)
    name = serializers.CharField(max_length=2 * MAX_KEYWORD_LENGTH)


class StoredPick(serializers.Serializer):
    name = serializers.CharField(max_length=500)
    # Each is a name and a fingerprint of one of their papers, which any installation knows.
    ids = Many(serializers.CharField(), min_length=1, max_length=100)
    note = serializers.CharField(
        allow_blank=True, max_length=MAX_NOTE_LENGTH, trim_whitespace=False
    )
    added = serializers.DateTimeField()


class StoredProfile(serializers.Serializer):
    keywords = Many(StoredKeyword())
    directory = serializers.CharField(allow_blank=True)
    shortlist = Many(StoredPick(), max_length=MOST_PICKS)


SHAPE = StoredProfile()


def export(user: User) -> dict[str, Any]:
    profile = Profile.objects.filter(owner=user, scope="").first() or Profile()
    return {
        "keywords": [
            {"keyword": label, "name": name, "weight": weight}
            for name, label, weight in profile.keywords
        ],
        "directory": str(profile.directory or ""),
        "shortlist": [
            {
                "name": pick.label,
                "ids": [handle_of({pick.name: [work]}) for work in pick.bylines[pick.name]],
                "note": pick.note,
                "added": pick.added,
            }
            for pick in (profile.picks.all() if profile.pk else ())
        ],
    }


def load(user: User, stored: Any) -> None:
    profile = profiles.profile_of(user)
    weights = {
        Keyword(each["name"], each["keyword"]): each["weight"] for each in stored["keywords"]
    }
    profiles.add_keywords(profile, weights)
    named = Directory.objects.filter(name=stored["directory"]).first()
    profiles.choose_directory(profile, profile.directory or named)
    picks = list(profile.picks.all())
    for new in (_pick(profile, each) for each in stored["shortlist"]):
        works = set(new.bylines[new.name])
        if not any(old.name == new.name and works & set(old.bylines[old.name]) for old in picks):
            picks.append(new)
    if len(picks) > MOST_PICKS:
        raise Refusal(f"The shortlist can hold {MOST_PICKS} advisors.")
    Pick.objects.bulk_create(pick for pick in picks if not pick.pk)


def _pick(profile: Profile, stored: dict[str, Any]) -> Pick:
    bylines: dict[str, list[int]] = {}
    for handle in stored["ids"]:
        if not (named := bylines_in(handle)):
            raise Refusal(f"An id of {stored['name']} is damaged.")
        for name, works in named.items():
            bylines.setdefault(name, []).extend(works)
    naming = {"label": stored["name"], "name": usual_name(bylines), "bylines": bylines}
    return Pick(profile=profile, note=stored["note"], added=stored["added"], **naming)
