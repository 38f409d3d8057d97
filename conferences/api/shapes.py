"""What the API's answers about conferences hold."""

from typing import Any

from rest_framework import serializers

from conferences.models import Conference, Talk
from conferences.roster import Entry
from conferences.tuning.base import Tuner


def names() -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField())


class Switch(serializers.Serializer):
    on = serializers.BooleanField(default=True, help_text="False takes it back.")


class Scored(serializers.Serializer):
    score = serializers.FloatField()
    parts = serializers.DictField(child=serializers.FloatField(), help_text="They sum to `score`.")


class PictureSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    label = serializers.CharField()  # type: ignore[assignment]
    slider = serializers.IntegerField()
    value = serializers.FloatField(help_text="From 0 to 1.")
    contribution = serializers.FloatField(help_text="slider / 10 × value.")
    caption = serializers.CharField()
    kind = serializers.CharField(allow_blank=True, help_text="bars, topics, path, shared or map.")
    facts = serializers.DictField()


class TalkSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="Within the conference; not a paper of the corpus.")
    title = serializers.CharField()
    abstract = serializers.CharField()
    authors = names()
    keywords = names()
    session = serializers.CharField()
    room = serializers.CharField()
    day = serializers.CharField(help_text="As the programme names or numbers it.")
    date = serializers.DateField(allow_null=True)
    start = serializers.DateTimeField(allow_null=True, help_text="In the conference's time zone.")
    end = serializers.DateTimeField(allow_null=True)
    doi = serializers.CharField(allow_null=True)
    url = serializers.CharField()
    withdrawn = serializers.BooleanField()
    bookmarks = serializers.IntegerField()
    bookmarked = serializers.BooleanField()


def talk_json(talk: Talk, conference: Conference, bookmarked: bool) -> dict[str, Any]:
    plain = ("id", "title", "abstract", "keywords", "session", "room", "day", "url", "withdrawn")
    return {name: getattr(talk, name) for name in plain} | {
        "authors": talk.author_names,
        "date": talk.date_at(conference),
        "start": talk.start and talk.start.astimezone(conference.zone),
        "end": talk.end and talk.end.astimezone(conference.zone),
        "doi": talk.doi or None,
        "bookmarks": talk.bookmark_count,
        "bookmarked": bookmarked,
    }


class NamedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class ConferencePersonSerializer(NamedSerializer):
    affiliation = serializers.CharField()
    position = serializers.CharField()
    town = serializers.CharField()
    country = serializers.CharField()
    author = serializers.BooleanField()
    attendee = serializers.BooleanField(help_text="Whether they are a listed attendee.")
    followed = serializers.BooleanField()
    connection = serializers.CharField(help_text="“connected”, “asked”, “asks you” or empty.")


def person_json(entry: Entry, connection: str, followed: bool) -> dict[str, Any]:
    plain = ("id", "name", "affiliation", "position", "country")
    return {name: getattr(entry, name) for name in plain} | {
        "town": entry.home.town,
        "author": entry.is_author,
        "attendee": entry.attending,
        "followed": followed,
        "connection": connection,
    }


class PublicationSerializer(serializers.Serializer):
    title = serializers.CharField()
    published = serializers.DateField(allow_null=True)
    url = serializers.CharField()


SLIDERS = serializers.DictField(child=serializers.IntegerField(), help_text="As they were used.")
GAPS = serializers.DictField(
    child=serializers.CharField(), help_text="Sources with no data for you."
)


def ranked_json(tuner: Tuner, count: int, results: list[dict[str, Any]]) -> dict[str, Any]:
    gaps = {name: str(gap) for name, gap in tuner.gaps.items()}
    return {"count": count, "results": results, "sliders": tuner.sliders, "gaps": gaps}
