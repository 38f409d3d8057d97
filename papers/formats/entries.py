"""What the readers of libraries share: from a file's raw fields to a clean record."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from papers.formats.dates import Dated
from papers.formats.names import people
from papers.identifiers import find_arxiv_id, parse_arxiv_id, parse_doi, web_url
from papers.latex import readable, unescaped
from papers.records import Record, Skipped
from papers.text import one_line, paragraphs

# Our exports name this as their source. Their text is clean, so "$x$" in it is meant as it stands.
OUR_SOURCE = "Whypaper"

_INLINE_TAG = re.compile(r"</?(?:i|b|em|strong|su[bp]|inf|scp?|span|jats:italic)(?: \w+=[^<>]*)?>")
_BLOCK_TAG = re.compile(r"</?(?:p|br|div|h\d|ul|li|jats:[a-z]+)(?: [\w-]+=[^<>]*| ?/)?>")
_ENTITY = re.compile(r"(?<!\\)&#?\w{2,8};")
_NO_ABSTRACT = {"[No abstract available]", "No abstract available."}
_EMPTY_CELLS = {"n/a", "#n/a", "na", "none", "null", "nan", "tba", "tbc", "tbd"}
_NAMES_THAT_LOOK_EMPTY = {"Na", "Nan"}
_YES = {"1", "true", "yes", "y", "x", "read"}


@dataclass(frozen=True)
class Entry:
    """One record's fields as its file has them."""

    position: str
    title: str = ""
    abstract: str = ""
    authors: Iterable[str] = ()
    dated: Dated = (None, "day")
    venue: str = ""
    categories: str = ""
    eprint: str = ""
    doi: str = ""
    links: Iterable[str] = ()
    remarks: Iterable[str] = ()  # other fields in which exports mention an arXiv id
    note: str = ""
    read: str = ""
    markup: Literal["mixed", "bibtex", "none"] = "mixed"  # mixed: some HTML, some LaTeX

    def record(self) -> Record | Skipped:
        links = [url for link in self.links if (url := web_url(unescaped(link)))]
        arxiv_id, version = self._arxiv_id(links) or ("", 0)
        dois = map(parse_doi, [unescaped(self.doi), *(url for url in links if "doi.org/" in url)])
        doi = next((doi for doi in dois if doi and not parse_arxiv_id(doi)), "")
        title = self._text(self.title)
        if not (title or arxiv_id or doi):
            return Skipped(self.position, "It has no title, arXiv id or DOI.")
        is_placeholder = self.abstract in _NO_ABSTRACT or (
            self.markup == "mixed" and not given(self.abstract)
        )
        return Record(
            title=title,
            abstract="" if is_placeholder else self._text(self.abstract),
            authors=people(map(one_line, self.authors)),
            published=self.dated[0],
            date_precision=self.dated[1],
            categories=tuple(re.findall(r"[^\s,;]+", one_line(self.categories))),
            arxiv_id=arxiv_id,
            version=version,
            doi=doi,
            venue=self._text(self.venue),
            url=next((url for url in links if not _repeats_an_id(url, doi)), ""),
            note=paragraphs(self.note if self.markup == "none" else without_html(self.note)),
            read=self.read.strip().lower() in _YES,
            position=self.position,
        )

    def _text(self, text: str) -> str:
        if self.markup == "none":
            return one_line(text)
        return readable(without_html(text), bibtex=self.markup == "bibtex")

    def _arxiv_id(self, links: list[str]) -> tuple[str, int] | None:
        if found := parse_arxiv_id(self.eprint):
            return found
        mentions = [] if self.markup == "none" else [self.venue, *self.remarks]
        return find_arxiv_id("\n".join([self.eprint, self.doi, *links, *mentions]))


def given(cell: str) -> str:
    """The cell, unless it is a way of saying that there is nothing yet."""
    is_empty = cell.lower() in _EMPTY_CELLS and cell not in _NAMES_THAT_LOOK_EMPTY
    return cell if any(map(str.isalnum, cell)) and not is_empty else ""


def without_html(text: str) -> str:
    """Reference managers keep italics and paragraphs as tags. Any other "<" is text."""
    if "</" in text or "<br" in text:
        text = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", text))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _repeats_an_id(url: str, doi: str) -> bool:
    return bool(parse_arxiv_id(url)) or ("doi.org/" in url and parse_doi(url) == doi)
