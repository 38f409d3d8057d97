"""“What is this?”: a keyword's Wikipedia summary, its relatives and a typical paper."""

from typing import NamedTuple

from advisors.finder import Finder, usable_articles
from advisors.keywords import Keyword, papers_using
from advisors.models import Article
from advisors.wanting import want_articles
from papers.models import Paper

RELATED = 6


class Description(NamedTuple):
    keyword: Keyword
    article: Article | None
    related: list[Keyword]
    paper: Paper | None
    licence: str = "CC BY-SA 4.0"  # of the article
    licence_url: str = "https://creativecommons.org/licenses/by-sa/4.0/"


def describe(finder: Finder, keyword: Keyword) -> Description:
    want_articles([keyword])
    atlas, text = finder.atlas, finder.text(keyword)
    rows, _ = papers_using(atlas, keyword)
    closeness = atlas.graph.terms.by_row[rows][:, text.columns] @ text.values
    typical = atlas.corpus.papers(atlas.index.keys[rows[closeness.argsort()[::-1][:3]]])
    return Description(
        keyword,
        usable_articles().filter(keyword=keyword.name).first(),
        finder.recommended({keyword: 1}, RELATED),
        next(iter(typical), None),
    )
