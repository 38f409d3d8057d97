"""Saved papers and feeds as files for a reference manager or a spreadsheet."""

from collections.abc import Iterable
from dataclasses import replace

from django.http import HttpResponse
from django.utils.text import slugify

from accounts.models import User
from common.downloads import download
from common.errors import Refusal
from feeds.models import Feed
from feeds.rankings import Filter, Ranking
from feeds.saving import saved_papers
from papers import rows
from papers.formats.writing import FORMATS
from papers.records import Record

USUAL_SIZE, LARGEST_SIZE = 100, 10_000  # of a feed's export


def export_saved(owner: User, format_key: str, read: bool | None = None) -> HttpResponse:
    saved = list(saved_papers(owner, read).values_list("paper", "note", "read"))
    papers = {paper.pk: paper for paper in rows.papers_with("id", (key for key, *_ in saved))}
    records = (
        replace(papers[key].record(), note=note, read=mark)
        for key, note, mark in saved
        if key in papers
    )
    return _as_file("saved papers", format_key, records)


def export_feed(feed: Feed, format_key: str, only: Filter, limit: int) -> HttpResponse:
    _, best = Ranking(feed).page(limit, only=only)
    return _as_file(feed.name, format_key, (item.paper.record() for item in best))


def _as_file(name: str, format_key: str, records: Iterable[Record]) -> HttpResponse:
    if not (chosen := FORMATS.get(format_key)):
        raise Refusal(f"There is no format “{format_key}”. Use {', '.join(FORMATS)}.")
    file_name = f"{slugify(name, allow_unicode=True) or 'feed'}.{chosen.extension}"
    return download(chosen.write(records), file_name, chosen.content_type)
