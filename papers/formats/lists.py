"""Plain lists, typed or pasted: arXiv ids, DOIs, links or titles."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from papers.formats.entries import Entry
from papers.formats.found import Found
from papers.formats.limits import LONGEST_RECORD, too_long
from papers.identifiers import find_arxiv_id, parse_arxiv_id, parse_doi, web_url
from papers.records import Record, Skipped
from papers.text import one_line

MAX_TITLE_LENGTH = 500

_BULLET = re.compile(r"(?:[-*•–·]|\d{1,4}[.)]|\[\d{1,4}\]) ")
_BETWEEN_REFERENCES = re.compile(r"(?<!:) |[,;](?=\d{4}\.\d|10\.\d{4}|arxiv|https?:)", re.I)
_LIKE_AN_ID = re.compile(r"(?:arxiv: ?|doi: ?)\S*|[\d./]+(?:v\d+)?", re.IGNORECASE)
_LINKED_TITLE = re.compile(r"\[([^\[\]]+)\]\((https?://\S{1,2000})\)")


def read(lines: Iterable[str]) -> Iterator[Found]:
    for number, source in enumerate(lines, 1):
        if len(source) > LONGEST_RECORD:
            yield too_long(f"line {number}")
            continue
        line = one_line(source)
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if line.startswith("# ") or not any(map(str.isalnum, line)):
            continue
        words = [word.strip("\"'<>,;") for word in _BETWEEN_REFERENCES.split(line)]
        words = [word for word in words if word]
        is_several = all(
            _LIKE_AN_ID.fullmatch(word) or _is_reference(word) for word in words
        ) and any(map(_is_reference, words))
        for item in words if is_several else [line]:
            yield partial(_record, item, f"line {number}")


def _is_reference(word: str) -> bool:
    return bool(parse_arxiv_id(word) or parse_doi(word) or web_url(word))


def _record(text: str, position: str) -> Record | Skipped:
    if linked := _LINKED_TITLE.search(text):
        return Entry(position, title=linked[1], links=[linked[2]]).record()
    whole, start = text.rstrip("."), text.split()[0].rstrip(".,:;")
    if arxiv := parse_arxiv_id(whole) or parse_arxiv_id(start) or find_arxiv_id(text):
        return Record(arxiv_id=arxiv[0], version=arxiv[1], position=position)
    if doi := parse_doi(text):
        return Record(doi=doi, position=position)
    if " " not in text and ("://" in text or text.startswith("www.")):
        return Skipped(position, f"The link {text[:80]} holds no arXiv id or DOI. Give the title.")
    if _LIKE_AN_ID.fullmatch(text):
        return Skipped(position, f"“{text[:80]}” is not an arXiv id or a DOI.")
    if len(text) > MAX_TITLE_LENGTH:
        return Skipped(position, f"A title can have at most {MAX_TITLE_LENGTH} characters.")
    quoted = re.fullmatch(r'["“]([^"“”]+)["”],?', text)
    return Entry(position, title=quoted[1] if quoted else text).record()
