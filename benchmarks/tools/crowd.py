"""Scripted readers for the load test. Each remembers what the site acknowledged."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any

from accounts.models import User
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import seconds
from feeds.models import Feed
from feeds.similar import similar_paper_ids
from papers.corpus import current_corpus
from ranking.words import term_name

LONGEST_PAUSE = 2  # seconds between two of a reader's actions


class BusyReader:
    def __init__(self, address: str, number: int) -> None:
        self.random, corpus = random.Random(number), current_corpus()
        (start,) = corpus.papers([self.random.choice(corpus.index.keys)])
        near = similar_paper_ids(corpus, [start], count=250)
        self.seeds, self.papers, self.words = [start.pk, *near[:3]], near[3:], start.title.split()
        self.site = Reader(address, User.objects.create_user(f"busy-{number}"))
        self.feed = f"feeds/{self.site.api('feeds/', {'name': 'Busy', 'seeds': self.seeds})['id']}/"
        self.ratings = dict.fromkeys(self.seeds, "seed")
        self.terms: dict[str, float | None] = {}
        self.revision = 1
        self.times: dict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []

    def search(self) -> None:
        typed = " ".join(self.words[: self.random.randint(1, 4)])
        self.site.page("/papers/", htmx=True, q=typed[:-1])

    def rate(self) -> None:
        paper = self.random.choice(self.papers)
        rating = "dislike" if self.ratings.get(paper) == "like" else "like"
        self.site.api(f"{self.feed}ratings/", {"paper": paper, "rating": rating})
        self.ratings[paper] = rating

    def adjust(self) -> None:
        term = self.random.choice(self.site.api(f"{self.feed}terms/", limit=10)["results"])["term"]
        change = {"term": term, "steps": self.random.choice([-1, 1])}
        # By its name, since a new vocabulary may show “LLM” where the old one showed “LLMs”.
        self.terms[term_name(term)] = _annotation(
            self.site.api(f"{self.feed}terms/adjust/", change)
        )

    def refresh(self) -> None:
        self.revision = self.site.api(f"{self.feed}refresh/", {})["revision"]
        self.site.page(f"/{self.feed}")

    def anything(self) -> None:
        time.sleep(self.random.uniform(0, LONGEST_PAUSE))
        action = self.random.choice([self.search, self.rate, self.adjust, self.refresh])
        self.times[action.__name__].append(seconds(action))

    def rank(self) -> None:
        self.site.api(f"{self.feed}papers/", limit=25)

    def retrain_and_rank(self) -> None:
        self.rate()
        self.revision = self.site.api(f"{self.feed}refresh/", {})["revision"]
        self.rank()

    def lost(self) -> Iterator[str]:
        """The acknowledged ratings, annotations and refreshes that the site does not now have."""
        feed = Feed.objects.get(pk=int(self.feed.split("/")[1]))
        for paper, rating in self.ratings.items() - feed.ratings.values_list("paper_id", "value"):
            yield f"{self.feed} lost the {rating} of paper {paper}"
        if feed.revision.number < self.revision:
            yield f"{self.feed} lost revision {self.revision}"
        for term, annotation in self.terms.items():
            found = self.site.api(f"{self.feed}terms/", q=term)["results"]
            now = {term_name(each["term"]): _annotation(each) for each in found}
            if annotation != now.get(term):
                yield f"{self.feed} lost the rating {annotation} of “{term}”"


def _annotation(term: dict[str, Any]) -> float | None:
    """The rating that the reader has given the term, applied or not."""
    if term["pending_rating"] is not None:
        return term["pending_rating"]
    return term["rating"] if term["annotated"] else None


def all_act(
    readers: Sequence[BusyReader], act: Callable[[BusyReader], None], done: Callable[[], bool]
) -> int:
    """Each reader repeats `act` in a thread of their own. Counts the acts that succeeded."""

    def repeat(reader: BusyReader) -> int:
        count = 0
        while not done():
            try:
                act(reader)
                count += 1
            except (HTTPException, OSError, RuntimeError) as error:
                reader.errors.append(str(error))
                reader.site.connection.close()
        reader.site.connection.close()  # the server would end it before the next phase does
        return count

    with ThreadPoolExecutor(len(readers)) as pool:
        return sum(pool.map(repeat, readers))
