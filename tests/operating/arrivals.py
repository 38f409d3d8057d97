"""Made-up papers that arrive while a test runs. Only they hold the word `WORD`."""

import json

from papers.formats import read_records

WORD = "zeppelin"


def snapshot(path, count):
    papers = (
        {
            "id": f"2612.{50_000 + number}",
            "title": f"Health misinformation about the {WORD} number {number}",
            "abstract": "Vaccine misinformation spreads on social media, and fact checking helps.",
            "authors": f"Made Up{number}",
            "categories": "cs.SI",
        }
        for number in range(count)
    )
    path.write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    return path


def records(path, count):
    with snapshot(path, count).open("rb") as file:
        return list(read_records(file))
