import csv
import io
from datetime import date

import pytest

from common.errors import Refusal
from papers.formats import read_pasted, read_records
from papers.formats.dates import parse_date
from papers.formats.names import listed_people
from papers.records import Record, Skipped


def read(text, name="", encoding="utf-8"):
    return list(read_records(io.BytesIO(text.encode(encoding)), name))


def outline(items):
    return [item.position if isinstance(item, Skipped) else item.title for item in items]


def test_real_exports(real_data):
    folder = real_data / "libraries"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        items = read((folder / row["file"]).read_bytes().decode())
        assert (len(items), items[0].title) == (int(row["records"]), row["first_title"])
        assert items[0].authors[0].endswith(row["first_author_family"])
        assert all("no title" in item.reason for item in items if isinstance(item, Skipped))


EXPORTS = {
    "bibtex": """% A comment
        @String{short = "Made-up"}
        @Article(key, Title = {{Caf\\'e} robots}, subtitle = "a <i>survey</i>",
          author = {M{\\"u}ller, Ann and de la Cruz, Jr., Bo and others},
          journal = short # { Letters}, year = 2024, month = feb, day = {3},
          doi = {10.1000/A\\_B}, url = {javascript:alert(1)}, abstract = {50% less\x00 R\\&D})""",
    "ris": "Provider: made up\n\nTY  - JOUR\nT1  - Café robots:\n  a survey\nA1  - Müller, Ann\n"
    "A1  - de la Cruz, Bo, Jr.\nJO  - Made-up Letters\nPY  - 2024\nDA  - 2024/02/03/\n"
    "N2  - 50% less\x00 R&amp;D\nUR  - https://doi.org/10.1000/A_B\nER  -\n",
    "wos": "FN Made up\nVR 1.0\nPT J\nAU Muller, A\nAF Müller, Ann\n   de la Cruz, Bo, Jr.\n"
    "TI Café robots:\n   a survey\nSO Made-up Letters\nAB 50% less R&D\nPD FEB 3\nPY 2024\n"
    "DI 10.1000/A_B\nER\n\nEF",
    "csl": """[{"type": "article", "title": "Café robots: a <i>survey</i>", "DOI": "10.1000/A_B",
        "author": [{"family": "Müller", "given": "Ann"},
          {"family": "Cruz", "non-dropping-particle": "de la", "given": "Bo", "suffix": "Jr."}],
        "container-title": ["Made-up Letters"], "issued": {"date-parts": [["2024", 2, 3]]},
        "abstract": "50% less\\u0000 R&D", "URL": "file:///paper.pdf"}]""",
    "table": "Article Title\tAuthors\tJournal\tDate\tAbstract\tDOI\nCafé robots: a survey\t"
    "Müller, Ann; Bo de la Cruz Jr.\tMade-up Letters\t3 Feb 2024\t50% less R&D\t10.1000/A_B\n",
}


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")]
)
def test_every_format_gives_the_same_record(text, encoding, newline):
    [record] = read(text.replace("\n", newline), encoding=encoding)
    assert record == Record(
        title="Café robots: a survey",
        abstract="50% less R&D",
        authors=("Ann Müller", "Bo de la Cruz Jr."),
        published=date(2024, 2, 3),
        venue="Made-up Letters",
        doi="10.1000/a_b",
        position=record.position,
    )


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_an_export_can_be_pasted_even_out_of_markdown(text):
    assert outline(read_pasted(f"```text\n{text}\n```")) == ["Café robots: a survey"]


@pytest.mark.parametrize(
    "text",
    [
        "@misc{a, title={T}, eprint={1706.03762v2}}",
        "@misc{a, title={T}, journal={arXiv preprint arXiv:1706.03762}}",
        "@misc{a, title={T}, journal={CoRR}, volume={abs/1706.03762}}",
        "@misc{a, title={T}, note={arXiv:1706.03762 [cs]}}",
        "@misc{a, title={T}, howpublished={\\url{https://arxiv.org/pdf/1706.03762}}}",
        "@misc{a, title={T}, doi={10.48550/ARXIV.1706.03762}}",
        "TY  - GEN\nTI  - T\nUR  - http://arxiv.org/abs/1706.03762\nER  - ",
        '{"type": "article", "title": "T", "number": "arXiv:1706.03762"}',
        "Title,Extra\nT,arXiv: 1706.03762",
    ],
)
def test_an_arxiv_id_is_found_wherever_exports_keep_it(text):
    [record] = read(text)
    assert (record.title, record.arxiv_id, record.doi) == ("T", "1706.03762", "")


@pytest.mark.parametrize(
    "broken",
    [
        "title = {Open,\n year = {2020}\n}",
        'title = "Open,\n year = 2020\n}',
        "title = {Open,\n year = {2020}}\n}",
        "title = {Shut} early},\n year = {2020}\n}",
        "title = {No comma}\n year = {2020}\n}",
        "year = 2020}",
    ],
)
def test_a_broken_bibtex_entry_names_its_line_and_spares_the_rest(broken):
    text = f"@misc{{a, title={{A}}}}\n@misc{{b,\n{broken}\n@misc{{c, title={{C}}}}"
    assert outline(read(text)) == ["A", "line 2", "C"]


def test_bibtex_entries_with_repeats_are_kept_and_those_commented_out_are_not():
    items = read(
        "@misc{a, title={A}}\n% @misc{b, title={B}}\n"
        "@misc{a, title={C},\n% a note\nx={1}, x={2}, year=2020}"
    )
    assert outline(items) == ["A", "C"] and items[1].published.year == 2020


def test_a_remark_after_a_bibtex_field_is_no_part_of_any():
    [record] = read("@misc{a, year = 2020, % online first\n title = {A},\n journal = {J} % sic\n}")
    assert (record.title, record.venue, record.published.year) == ("A", "J", 2020)


def test_bibtex_names():
    [record] = read(
        r"@misc{a, title={A}, author={{Lee and Sons, Ltd} AND \O{}y, Al and given=Bo, family=Li}}"
    )
    assert record.authors == ("Lee and Sons, Ltd", "Al Øy", "Bo Li")


def test_a_bibtex_entry_takes_its_venue_and_year_from_its_crossref():
    paper, _ = read("@inproceedings{a, title={A}, crossref={p}}\n@book{p, title={P}, year=2020}")
    assert (paper.venue, paper.published.year) == ("P", 2020)


def test_a_ris_record_without_its_end_swallows_nothing():
    text = "TY  - GEN\nTI  - A\nTY  - GEN\nTI  - B\nER  - \nTY  - GEN\nTI  - Cut o"
    assert outline(read(text)) == ["A", "B", "line 6"]


def test_a_pasted_list():
    items = read_pasted(
        "# Reading\n1. arXiv: 1706.03762v2\n\n2501.00001, https://doi.org/10.1000/ABC\n"
        "- Robots, grasping and us\nRoy, C. (2020). Nets. doi:10.1000/def.\n"
        "* [Graphs](https://arxiv.org/abs/2502.00002)\nhttps://example.org/paper\n1713.0376"
    )
    assert [
        item.position if isinstance(item, Skipped) else item.arxiv_id or item.doi or item.title
        for item in items
    ] == [
        *("1706.03762", "2501.00001", "10.1000/abc", "Robots, grasping and us"),
        *("10.1000/def", "2502.00002", "line 8", "line 9"),
    ]


def test_a_citation_in_a_list_is_not_taken_for_a_header():
    lines = ["Graph nets", "Lee, Robots, arXiv, 2020", "Rock, paper, scissors", "Folding"]
    assert outline(read_pasted("\n".join(lines))) == lines


def test_ids_under_a_heading_are_not_titles():
    [record] = read_pasted("Paper\nhttps://arxiv.org/abs/1706.03762")
    assert (record.title, record.arxiv_id) == ("", "1706.03762")


def test_titles_count_only_in_a_file_that_is_meant_as_a_list():
    assert outline(read("Graph nets\nRobots, again\n", "list.txt")) == [
        "Graph nets",
        "Robots, again",
    ]
    with pytest.raises(Refusal, match="No papers were found"):
        read("import this\n", "script.py")
    with pytest.raises(Refusal, match="column named “title”"):
        read("name,age\nAnn,31\n")


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"%PDF-1.7\n", "a PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel"),
        (b"\x89PNG\r\n", "an image"),
        (b"{\\rtf1 text}", "RTF"),
        (b'<?xml version="1.0"?><xml><records><record>', "EndNote XML"),
        (b"\n<!DOCTYPE html>\n<html>", "HTML"),
        (b"%0 Journal Article\n%T Title", "enw"),
        (b"PMID- 123\nTI  - Title", "PubMed"),
        (bytes(range(1, 9)) * 50, "not text"),
        (b'[\n{"title": "A"},\n{"title": "Open}\n]', "not valid JSON at line 3"),
        ("title\nPlain\nCafé".encode("cp1252"), "Line 3 is not in the UTF-8 encoding"),
    ],
)
def test_a_file_that_cannot_be_read_is_told_why(data, told):
    with pytest.raises(Refusal, match=told):
        list(read_records(io.BytesIO(data), "library.bib"))


@pytest.mark.parametrize(
    ("precision", "expected", "spellings"),
    [
        ("day", (2024, 2, 13), "2024-02-13T10:00Z|2024/2/13/|20240213|13/02/2024|2/13/24|45335"),
        ("day", (2024, 2, 3), "3.2.2024|Feb 3, 2024|3-Feb-24|3rd February 2024 10:00"),
        ("month", (2024, 2, 1), "2024-02|02/2024|February 2024|Feb-24|2024-02-31"),
        ("year", (2024, 1, 1), "2024|2024///|2024.0|2,024|Spring 2024|2024-2025|02/03/2024"),
    ],
)
def test_a_date_is_as_exact_as_is_certain(precision, expected, spellings):
    for text in spellings.split("|"):
        assert parse_date(text) == (date(*expected), precision), text


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Lee, Ann", ("Ann Lee",)),
        ("Mo Muse, Jr.; Lee, IV", ("Mo Muse Jr.", "IV Lee")),
        ("van der Berg, Jan Willem", ("Jan Willem van der Berg",)),
        ("Ann Lee, Bo Chen", ("Ann Lee", "Bo Chen")),
        ("Ann Lee, Bo Chen, and Al Roy, Jr.", ("Ann Lee", "Bo Chen", "Al Roy Jr.")),
        ("Lee, A., Chen, B. C., & Roy, D.", ("A. Lee", "B. C. Chen", "D. Roy")),
        ("Lee A.B.; Chen C.", ("A.B. Lee", "C. Chen")),
        ("Lee AB, Chen C, Roy D.", ("AB Lee", "C Chen", "D. Roy")),
        ("Ann Lee (Here, There (UK)); Chen, Bo (123)", ("Ann Lee", "Bo Chen")),
        ("['Ann Lee', 'Bo Chen']", ("Ann Lee", "Bo Chen")),
    ],
)
def test_names_in_one_cell(cell, expected):
    assert listed_people(cell) == expected


@pytest.mark.parametrize(
    ("start", "record"),
    [
        ("", "@misc{a, title={%s}}\n"),
        ("", "TY  - GEN\nTI  - %s\nER  - \n"),
        ("", '{"title": "%s"}\n'),
        ("title,doi\n", "%s,\n"),
        ("", "%s\n"),
    ],
    ids=["BibTeX", "RIS", "JSON", "table", "list"],
)
def test_a_huge_record_is_skipped_and_spares_the_rest(start, record):
    titles = ["First", "word " * 200_001, "Last"]
    first, huge, last = read(start + "".join(record % title for title in titles))
    assert (first.title, last.title) == ("First", "Last")
    assert "at most 1,000,000 characters" in huge.reason


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_terminal_colours_round_a_line_change_nothing(text):
    coloured = "\n".join(f"\x1b[1;32m{line}\x1b[0m" for line in text.split("\n"))
    assert read(coloured) == read_pasted(coloured) == read(text)


def test_a_long_run_of_accents_is_broken_up_and_kept():
    [record] = read("title\nx" + "\u0316" * 250)
    assert list(map(len, record.title.split("\N{COMBINING GRAPHEME JOINER}"))) == [101, 100, 50]


def test_abbreviations_cannot_fill_the_memory():
    with pytest.raises(Refusal, match="abbreviations grow"):
        read('@string{a = "ha"}\n' + "@string{a = a # a}\n" * 60)


def test_a_date_of_numbers_with_points():
    [record] = read('[{"title": "A", "issued": {"date-parts": [[2024.0, 2.0, 3.0]]}}]')
    assert (record.published.isoformat(), record.date_precision) == ("2024-02-03", "day")
