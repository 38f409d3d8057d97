from datetime import date

import pytest

from papers.identifiers import arxiv_month, find_arxiv_id, parse_arxiv_id, parse_doi, web_url


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1706.03762", ("1706.03762", 0)),
        (" arXiv: 0704.0001v12 ", ("0704.0001", 12)),
        ("arXiv:1706.03762 [cs.CL]", ("1706.03762", 0)),
        ("solv-int/9701001v1", ("solv-int/9701001", 1)),
        ("math.GT/0309136", ("math/0309136", 0)),
        ("https://arxiv.org/pdf/1706.03762v5.pdf#page=2", ("1706.03762", 5)),
        ("export.arxiv.org/abs/hep-th/9901001?context=x", ("hep-th/9901001", 0)),
        ("https://doi.org/10.48550%2FARXIV.1706.03762", ("1706.03762", 0)),
        ("oai:arXiv.org:1706.03762", ("1706.03762", 0)),
        ("1713.03762", None),
        ("1706.037621", None),
        ("10.1145/1706.03762", None),
        ("https://example.org/abs/1706.03762", None),
        ("a reply to 1706.03762", None),
    ],
)
def test_arxiv_ids(text, expected):
    assert parse_arxiv_id(text) == expected


def test_an_id_in_running_text_must_be_marked_as_arxivs():
    assert find_arxiv_id("arXiv preprint arXiv:1706.03762, 2017") == ("1706.03762", 0)
    assert find_arxiv_id("Volume 1706.03762") is None
    assert find_arxiv_id("https://dl.acm.org/doi/abs/10.1145/1706.03762") is None


def test_an_id_gives_its_month():
    assert arxiv_month("solv-int/9701001") == date(1997, 1, 1)
    assert arxiv_month("2608.03673") == date(2026, 8, 1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("doi:10.1103/PhysRevD.76.013009", "10.1103/physrevd.76.013009"),
        ("https://dx.doi.org/10.1000%2Fabc?via=x", "10.1000/abc"),
        ("(see 10.1016/S0140-6736(20)30183-5).", "10.1016/s0140-6736(20)30183-5"),
        ("10.1000/a 10.1000/b", "10.1000/a"),
        ("10.1000/a\x00b", None),
        ("10.5/10", None),
    ],
)
def test_dois(text, expected):
    assert parse_doi(text) == expected


@pytest.mark.parametrize(
    "text",
    ["javascript:alert(1)", "file:///a.pdf", "//a.org", "http://", "http://[", "http://a\n.b"],
)
def test_only_web_addresses_are_links(text):
    assert web_url(text) == ""


def test_a_web_address_is_kept():
    assert web_url(" https://example.org/~a_b?c=d e ") == "https://example.org/~a_b?c=d%20e"
