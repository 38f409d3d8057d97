"""Finding each keyword's entry, in the sense in which the papers use the word."""

import re
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from advisors.models import Article, ArticleCategory
from advisors.outside import wikipedia_api
from advisors.outside.wikipedia_api import Page
from papers.identifiers import web_url
from papers.text import one_line
from ranking.people import expertise
from ranking.people.graph import Graph
from ranking.sparse import unit
from ranking.words import term_name

FRESH_FOR = timedelta(days=180)
MOST_A_RUN = 100
SEARCH_HITS = 3
# Of the entry and the keyword's papers, apart from the keyword itself. It keeps the snake out of
# "Mamba" and the electrical device out of "transformer".
LEAST_AGREEMENT = 0.08
_SENSE = re.compile(r"\s*\(.*\)$")


def fetch_articles(graph: Graph) -> tuple[int, int]:
    """What readers have asked for, then the commonest keywords. Returns found and asked."""
    _request_commonest(graph)
    stale = Q(fetched=None) | Q(fetched__lt=timezone.now() - FRESH_FOR)
    due = Article.objects.filter(stale, wrong=False)
    found = asked = 0
    # Each batch is chosen afresh, newest request first, so a reader's does not wait for the rest.
    order = F("fetched").asc(nulls_first=True), "-id"
    while asked < MOST_A_RUN and (batch := due.order_by(*order)[: wikipedia_api.MOST_TITLES // 2]):
        titles = {article: _titles(article) for article in batch}
        pages = wikipedia_api.pages(sorted({t for each in titles.values() for t in each}))
        for article, own in titles.items():
            named = (pages[title] for title in own if title in pages)
            page = next((each for each in named if _fits(graph, article, each)), None)
            found += _store(article, page or _searched(graph, article))
            asked += 1
    return found, asked


def _request_commonest(graph: Graph) -> None:
    if Article.objects.filter(fetched=None, wrong=False).exists():
        return
    known = set(Article.objects.values_list("keyword", flat=True))
    commonest = np.argsort(-graph.holders, kind="stable")[: np.count_nonzero(graph.holders)]
    columns = [c for c in commonest.tolist() if graph.terms.names[c] not in known][:MOST_A_RUN]
    requests = (
        Article(keyword=graph.terms.names[c], asked_as=graph.terms.labels[c]) for c in columns
    )
    Article.objects.bulk_create(list(requests)[::-1], ignore_conflicts=True)


def _titles(article: Article) -> list[str]:
    return [re.sub(r"[|#<>\[\]{}]", " ", each) for each in (article.asked_as, article.keyword)]


def _searched(graph: Graph, article: Article) -> Page | None:
    """A search always finds something, so the title must be the keyword, give or take a sense."""
    hits = wikipedia_api.search(article.asked_as, SEARCH_HITS)
    named = [title for title in hits if term_name(_SENSE.sub("", title)) == article.keyword]
    pages = wikipedia_api.pages(named).values()
    return next((page for page in pages if _fits(graph, article, page)), None)


def _fits(graph: Graph, article: Article, page: Page) -> bool:
    entry = expertise.text_of(graph.index, "", page.summary)
    if (column := graph.terms.column(article.keyword)) is None:
        # A long phrase has one sense. A rare word may have any, and nothing here can tell.
        return " " in article.keyword and len(entry.columns) > 0
    usage = graph.text_of_papers(*expertise.papers_using(graph.index, column))
    words = set(article.keyword.split())
    vectors = np.zeros((2, len(graph.topical)), np.float32)
    for vector, text in zip(vectors, (entry, usage), strict=True):
        others = [not set(graph.terms.names[c].split()) <= words for c in text.columns]
        vector[text.columns] = unit(text.values * others)
    return float(vectors[0] @ vectors[1]) >= LEAST_AGREEMENT


@transaction.atomic
def _store(article: Article, found: Page | None) -> bool:
    page = found or Page("")
    article.title, article.url = one_line(page.title), web_url(page.url)
    article.summary = "\n".join(filter(None, map(one_line, page.summary.splitlines())))
    article.links = sorted({term_name(_SENSE.sub("", title)) for title in page.links})
    article.fetched = timezone.now()
    article.save(update_fields=["title", "url", "summary", "links", "fetched", "changed"])
    article.categories.all().delete()
    ArticleCategory.objects.bulk_create(
        ArticleCategory(article=article, name=one_line(name)) for name in set(page.categories)
    )
    return bool(found)
