"""Marks the terms that explain a paper where they stand in its text."""

from collections.abc import Collection

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from ranking.matching import locate


def marked(text: str, names: Collection[str]) -> SafeString:
    pieces, done = [], 0
    for start, end, _ in sorted(locate(text, names)):
        start = max(start, done)  # two bigrams can share a word
        if start < end:
            pieces.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
            done = end
    return mark_safe("".join(pieces) + escape(text[done:]))
