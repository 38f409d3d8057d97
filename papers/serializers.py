"""A paper in the API."""

from typing import Any

from rest_framework import serializers

from papers.models import Paper


class PaperSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    arxiv_id = serializers.CharField(allow_null=True)
    version = serializers.IntegerField(allow_null=True, help_text="The version on arXiv.")
    doi = serializers.CharField(allow_null=True)
    title = serializers.CharField(allow_blank=True)
    abstract = serializers.CharField(allow_blank=True)
    authors = serializers.ListField(child=serializers.CharField())
    categories = serializers.ListField(child=serializers.CharField())
    published = serializers.DateField(allow_null=True)
    date_precision = serializers.ChoiceField(
        ["day", "month", "year"], help_text="How much of `published` is known."
    )
    venue = serializers.CharField(allow_blank=True)
    url = serializers.CharField(allow_blank=True, help_text="Where the paper can be read.")
    private = serializers.BooleanField(help_text="Whether it is a record that only you can see.")
    sample = serializers.BooleanField(help_text="Whether it is a made-up sample.")

    def to_representation(self, instance: Paper) -> dict[str, Any]:
        return paper_json(instance)


def paper_json(paper: Paper) -> dict[str, Any]:
    return {
        "id": paper.id,
        "arxiv_id": paper.arxiv_id or None,
        "version": paper.version or None,
        "doi": paper.doi or None,
        "title": paper.title,
        "abstract": paper.abstract,
        "authors": paper.authors,
        "categories": paper.categories,
        "published": paper.published and paper.published.isoformat(),
        "date_precision": paper.date_precision,
        "venue": paper.venue,
        "url": paper.link,
        "private": paper.owner_id is not None,
        "sample": paper.is_sample,
    }
