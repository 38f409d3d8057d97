"""The interest profile and shortlist in an account's download."""

from typing import Any

from rest_framework import serializers

from accounts import archive
from accounts.models import User
from advisors import profiles
from advisors.api.shapes import WeightedKeyword
from advisors.keywords import MAX_KEYWORD_LENGTH, Keyword
from advisors.models import MAX_NOTE_LENGTH, Directory, Profile
from advisors.naming import bylines_in, handle_of, usual_name
from advisors.shortlists import MOST_PICKS
from common.api import validated
from common.errors import Refusal


class StoredKeyword(WeightedKeyword):
    keyword = serializers.CharField(max_length=2 * MAX_KEYWORD_LENGTH)
    name = serializers.CharField(max_length=2 * MAX_KEYWORD_LENGTH)


class StoredPick(serializers.Serializer):
    name = serializers.CharField(max_length=500)
    # Each is a name and a fingerprint of one of their papers, which any installation knows.
    ids = serializers.ListField(child=serializers.CharField(), min_length=1, max_length=100)
    note = serializers.CharField(
        allow_blank=True, max_length=MAX_NOTE_LENGTH, trim_whitespace=False
    )
    added = serializers.DateTimeField()


class StoredProfile(serializers.Serializer):
    keywords = StoredKeyword(many=True)
    directory = serializers.CharField(allow_blank=True)
    shortlist = StoredPick(many=True)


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


def load(user: User, data: Any) -> None:
    stored, profile = validated(StoredProfile, data), profiles.profile_of(user)
    weights = {
        Keyword(each["name"], each["keyword"]): each["weight"] for each in stored["keywords"]
    }
    profiles.add_keywords(profile, weights)
    named = Directory.objects.filter(name=stored["directory"]).first()
    profiles.choose_directory(profile, profile.directory or named)
    for each in stored["shortlist"]:
        _load_pick(profile, each)


def _load_pick(profile: Profile, stored: dict[str, Any]) -> None:
    bylines: dict[str, list[int]] = {}
    for handle in stored["ids"]:
        if not (named := bylines_in(handle)):
            raise Refusal(f"An id of {stored['name']} is damaged.")
        for name, works in named.items():
            bylines.setdefault(name, []).extend(works)
    name = usual_name(bylines)
    if any(set(bylines[name]) & set(p.bylines[name]) for p in profile.picks.filter(name=name)):
        return
    if profile.picks.count() >= MOST_PICKS:
        raise Refusal(f"The shortlist can hold {MOST_PICKS} advisors.")
    profile.picks.create(
        label=stored["name"], name=name, bylines=bylines, note=stored["note"], added=stored["added"]
    )


archive.register("advisors", export, load)
