"""What the advisors' calls take and give."""

from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import serializers

from advisors.atlas import Atlas
from advisors.cards import Card
from advisors.finder import ADVISORS
from advisors.keywords import Keyword, find_keyword
from advisors.models import Directory
from advisors.profiles import HIGHEST, LOWEST, START, check_size
from common.api import PageQuery
from common.errors import Refusal
from papers.serializers import PaperSerializer
from papers.text import one_line


class AdvisorKeywordSerializer(serializers.Serializer):
    keyword = serializers.CharField()


class WeightedKeyword(AdvisorKeywordSerializer):
    weight = serializers.IntegerField(min_value=LOWEST, max_value=HIGHEST, default=START)


class InterestProfile(serializers.Serializer):
    keywords = WeightedKeyword(many=True)
    directory = serializers.PrimaryKeyRelatedField(
        queryset=Directory.objects.all(), default=None, allow_null=True
    )

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and isinstance(data.get("keywords"), list):
            check_size(len(data["keywords"]))  # before each is checked
        return super().to_internal_value(data)


class RankQuery(PageQuery):
    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        fields["limit"].default = ADVISORS
        return fields


class AdvisorSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="Stays valid when the graph is rebuilt.")
    name = serializers.CharField()
    score = serializers.FloatField()
    parts = serializers.DictField(child=serializers.FloatField(), help_text="They sum to `score`.")
    papers = serializers.IntegerField()
    interests = serializers.ListField(child=serializers.CharField())
    links = serializers.DictField(child=serializers.URLField())
    photo = serializers.CharField(required=False)
    affiliation = serializers.CharField(required=False)
    citations = serializers.IntegerField(required=False)
    h_index = serializers.IntegerField(required=False)
    i10_index = serializers.IntegerField(required=False)


class CoAuthorSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    papers = serializers.IntegerField()


class AdvisorDetails(AdvisorSerializer):
    evidence = PaperSerializer(many=True)
    co_authors = CoAuthorSerializer(many=True)


def card_json(card: Card) -> dict[str, Any]:
    """What is not known is left out."""
    optional = {"affiliation": card.affiliation, "photo": card.photo}
    return {
        "id": card.handle,
        "name": card.name,
        "score": card.score,
        "parts": card.parts,
        "papers": card.papers,
        "interests": [keyword.label for keyword in card.interests],
        "links": card.links,
        **{name: value for name, value in optional.items() if value},
        **card.impact,
    }


def weights_in(atlas: Atlas, given: Iterable[Mapping[str, Any]]) -> dict[Keyword, int]:
    """Each keyword keeps the caller's spelling, by which it finds its part of a score."""
    found: dict[str, tuple[Keyword, int]] = {}
    for each in given:
        keyword = find_keyword(atlas, each["keyword"])._replace(label=one_line(each["keyword"]))
        if keyword.name in found:
            earlier = found[keyword.name][0].label
            raise Refusal(f"“{earlier}” and “{keyword.label}” are one keyword. Give it once.")
        found[keyword.name] = keyword, each["weight"]
    return dict(found.values())
