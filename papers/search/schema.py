"""What the search index holds of a paper."""

from datetime import date, datetime

import orjson
import tantivy

from papers.fingerprints import fingerprint, plain_words, title_fingerprint
from papers.models import Paper
from papers.rows import COLUMNS, paper_from
from papers.search.words import spelled, stemmed
from ranking.folding import category_name, fold

# A filler between names keeps a phrase from running on into the next.
_BREAK = " | | "


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_integer_field("id", indexed=True, fast=True)
    for name in ("title", "authors", "text"):  # the text includes the other two
        builder.add_text_field(name, tokenizer_name="whitespace")
    builder.add_text_field("category", tokenizer_name="raw", index_option="basic")
    builder.add_integer_field("key", indexed=True)  # hashes of its title and identifiers
    builder.add_integer_field("order", fast=True)
    builder.add_integer_field("day", fast=True)
    builder.add_bytes_field("paper", stored=True)  # for studies, which need the text as it was
    return builder.build()


SCHEMA = _schema()


def title_key(title: str) -> int:
    return title_fingerprint(plain_words(title))


def literal_title_key(title: str) -> int:
    return fingerprint("title", fold(title))


def search_document(paper: Paper, *, with_text: bool = True) -> tantivy.Document:
    document = tantivy.Document()
    title = stemmed(paper.title)
    document.add_integer("id", paper.id)
    document.add_text("title", title)
    document.add_text("authors", _BREAK.join(map(spelled, paper.authors)))
    document.add_text("text", title)
    document.add_text("text", stemmed(paper.abstract))
    for author in paper.authors:
        document.add_text("text", stemmed(author))
    for category in map(category_name, paper.categories):
        while category:  # "cs.lg", then "cs"
            document.add_text("category", category)
            category = category.rpartition(".")[0]
    document.add_integer("key", title_key(paper.title))
    document.add_integer("key", literal_title_key(paper.title))
    for column in ("arxiv_id", "doi", "openalex_id", "url"):
        if value := getattr(paper, column):
            document.add_integer("key", fingerprint(column, value))
    day = paper.published.toordinal() if paper.published else 0
    document.add_integer("day", day)
    document.add_integer("order", day << 40 | paper.id)  # by date, then by arrival
    if with_text:
        values = vars(paper)
        document.add_bytes("paper", orjson.dumps({name: values[name] for name in COLUMNS}))
    return document


def paper_in(document: tantivy.Document) -> Paper:
    values = orjson.loads(document["paper"][0])
    for name in ("published", "updated"):
        values[name] = values[name] and date.fromisoformat(values[name])
    values["arrived"] = datetime.fromisoformat(values["arrived"])
    return paper_from(values)
