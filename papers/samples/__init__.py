"""Made-up papers by made-up people: the corpus of the demo and of the tests."""

import random
import tomllib
from datetime import date, timedelta
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from papers.records import Record

Topic = dict[str, Any]

SEED = 7
PAPERS_A_TOPIC = 30
AUTHORS_A_TOPIC = 8
BRIDGE_EVERY = 10  # every tenth paper takes its method, and one author, from a neighbouring topic
FIRST_DAY = date(2025, 1, 1)
DAYS = 730
SMALL_WORDS = {"a", "at", "for", "in", "of", "on", "the", "to", "via", "with"}

_PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))

# Each topic's positions in `sample_records()`.
TOPICS: dict[str, range] = {
    topic["name"]: range(number * PAPERS_A_TOPIC, (number + 1) * PAPERS_A_TOPIC)
    for number, topic in enumerate(_PHRASES["topics"])
}


def sample_records() -> list[Record]:
    """The same records on every call. They have no identifiers, which could be real ones."""
    return list(_generate())


@cache
def _generate() -> tuple[Record, ...]:
    draw = random.Random(SEED)
    topics = {topic["name"]: topic for topic in _PHRASES["topics"]}
    names = [" ".join(name) for name in product(_PHRASES["given_names"], _PHRASES["family_names"])]
    draw.shuffle(names)
    groups = {name: [names.pop() for _ in range(AUTHORS_A_TOPIC)] for name in topics}
    records: list[Record] = []
    for name, topic in topics.items():
        subjects = draw.sample(list(product(topic["tasks"], topic["methods"])), PAPERS_A_TOPIC)
        for number, (task, method) in enumerate(subjects):
            authors = _team(groups[name], number, draw)
            categories = [topic["categories"][0], draw.choice(topic["categories"][1:])]
            second = topic
            if (number + 1) % BRIDGE_EVERY == 0:
                second = topics[topic["neighbour"]]
                borrowable = [each for each in second["methods"] if each not in topic["methods"]]
                method = borrowable[number // BRIDGE_EVERY]
                authors[-1] = groups[second["name"]][(len(records) + number) % AUTHORS_A_TOPIC]
                categories.append(second["categories"][0])
            title = draw.choice(_PHRASES["patterns"]["title"]).format(task=task, method=method)
            record = Record(
                title=_headline(title),
                abstract=_abstract(topic, second, task, method, draw),
                authors=tuple(authors),
                published=FIRST_DAY + timedelta(days=draw.randrange(DAYS)),
                categories=tuple(dict.fromkeys(categories)),
            )
            records.append(record)
    return tuple(records)


def _team(group: list[str], number: int, draw: random.Random) -> list[str]:
    """People take turns as first author and write with those next to them, so pairs recur."""
    offsets = [0, *draw.sample([1, 2, 3], draw.choice([1, 1, 2, 2, 2]))]
    return [group[(number + offset) % len(group)] for offset in offsets]


def _abstract(topic: Topic, second: Topic, task: str, method: str, draw: random.Random) -> str:
    words = {
        "task": task,
        "method": method,
        "data": draw.choice(topic["data"]),
        "other_task": draw.choice([each for each in second["tasks"] if each != task]),
        "other_method": draw.choice([each for each in topic["methods"] if each != method]),
    }
    kinds = ["approach", "evidence", "finding"]
    kinds += ["further"] if draw.random() < 0.6 else []
    kinds += ["closing"] if second is not topic or draw.random() < 0.5 else []
    first_finding, further_finding = draw.sample(topic["findings"], 2)
    sentences = [
        draw.choice(_PHRASES["patterns"][kind]).format(
            finding=further_finding if kind == "further" else first_finding, **words
        )
        for kind in kinds
    ]
    return " ".join([draw.choice(topic["openings"]), *sentences])


def _headline(title: str) -> str:
    words: list[str] = []
    for word in title.split():
        stays_small = word in SMALL_WORDS and words and not words[-1].endswith(":")
        words.append(word if stays_small else word[0].upper() + word[1:])
    return " ".join(words)
