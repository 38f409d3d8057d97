"""arXiv ids, DOIs and links in the forms in which people write them, each with one normal form."""

import re
from datetime import date
from urllib.parse import quote, unquote, urlsplit

MAX_DOI_LENGTH = 200
MAX_URL_LENGTH = 2000

_MONTH = r"\d\d(?:0[1-9]|1[0-2])"
_ID = (
    rf"(?:(?P<new>{_MONTH}\.\d{{4,5}})"
    rf"|(?P<archive>[a-z][a-z-]{{1,9}})(?:\.[a-z-]{{2,9}})?/(?P<number>{_MONTH}\d{{3}}))"
    r"(?:v(?P<version>\d{1,3}))?(?!\d)"
)
_SITE = r"(?:(?:arxiv|ar5iv|alphaxiv)\.org/(?:abs|pdf|html)|huggingface\.co/papers)/"
_FLAGS = re.IGNORECASE | re.ASCII
_WHOLE_ID = re.compile(
    rf"(?:(?:https?://)?(?:[\w.]+\.)?{_SITE}"
    r"|(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi: ?)?10\.48550/arxiv\."
    r"|(?:oai:arxiv\.org|arxiv)[: ] ?|abs/)?"
    rf"{_ID}(?:\.pdf)?/?(?:[?#]\S*| ?\[[\w.-]+\])?",
    _FLAGS,
)
_LABELLED_ID = re.compile(rf"(?:{_SITE}|arxiv(?: preprint| e-prints?)?[:., ]*|\babs/){_ID}", _FLAGS)
_NATURE = re.compile(r"https?://(?:www\.)?nature\.com/articles/")  # the rest is the DOI's suffix
_DOI = re.compile(r"(?<![\w.])10\.[0-9]{4,9}(?:\.[0-9]+)*/[^\s\"{}\\]+")


def parse_arxiv_id(text: str) -> tuple[str, int] | None:
    """The id and version (0 if none is given) when `text` is an arXiv id, or its URL or DOI."""
    return _id_and_version(_WHOLE_ID.fullmatch(unquote(text.strip())))


def find_arxiv_id(text: str) -> tuple[str, int] | None:
    """The first id in running text that is marked as arXiv's: "arXiv preprint arXiv:1706.03762"."""
    return _id_and_version(_LABELLED_ID.search(text))


def _id_and_version(match: re.Match[str] | None) -> tuple[str, int] | None:
    if not match:
        return None
    arxiv_id = match["new"] or f"{match['archive'].lower()}/{match['number']}"
    return arxiv_id, int(match["version"] or 0)


def arxiv_month(arxiv_id: str) -> date:
    """The first day of the month of first submission, which every id spells out."""
    digits = arxiv_id.rpartition("/")[2]
    year = int(digits[:2])
    return date(year + (1900 if year >= 91 else 2000), int(digits[2:4]), 1)


def parse_doi(text: str) -> str | None:
    """The first DOI in `text`, in lower case, without the punctuation of the sentence around it."""
    text = _NATURE.sub("https://doi.org/10.1038/", text)
    is_link = "://" in text or "doi.org/" in text
    match = _DOI.search(unquote(text) if is_link else text)
    if not match or len(match[0]) > MAX_DOI_LENGTH or not match[0].isprintable():
        return None
    doi = (re.split("[?#&]", match[0])[0] if is_link else match[0]).lower().rstrip(".,;")
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return None if doi.endswith("/") and doi.count("/") == 1 else doi


def web_url(text: str) -> str:
    """`text` if it is an http or https address, which is safe to link to, and otherwise ""."""
    url = re.sub(r'[ "<>{}\\]', lambda sign: quote(sign[0]), text.strip())
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    is_web = parts.scheme in ("http", "https") and parts.hostname
    return url if is_web and url.isprintable() and len(url) <= MAX_URL_LENGTH else ""
