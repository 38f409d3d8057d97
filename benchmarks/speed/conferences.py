"""The tuners through a real server, at a quarter of the full size and at the full size.

DATA is a data folder with indexed papers, and is copied.

Talks are random papers of the corpus, with their authors. Attendees are made up: all are listed,
half are authors, the others have 3 publications, and each has 20 bookmarks and 6 connections.
"""

import random
import tracemalloc
from pathlib import Path
from typing import Any

from accounts.models import User
from benchmarks.tools.baseline import Baseline
from benchmarks.tools.client import Reader
from benchmarks.tools.measuring import cost, median_ms, print_table, seconds
from benchmarks.tools.site import install, serving
from conferences import ties, works
from conferences.atlas import atlas_of, home_of
from conferences.models import Bookmark, Claim, Conference, Connection
from conferences.organising import organise
from conferences.reading.attendee_lists import Invitee
from conferences.reading.authors import Author
from conferences.reading.programmes import Slot
from conferences.reading.times import When
from conferences.ties import recount
from conferences.tuning.people import PeopleTuner
from feeds.lifecycle import create_feed
from papers.corpus import current_corpus

READERS, MOVES = 5, 6
BOOKMARKS, PUBLICATIONS, CONNECTIONS = 20, 3, 3
TOWNS = ("Leeds, UK", "Lyon, France", "Kyoto, Japan", "Boston, USA", "Pune, India", "")


def populate(talk_count: int, attendee_count: int) -> Conference:
    draw, corpus = random.Random(0), current_corpus()
    keys = corpus.index.keys.tolist()

    def home() -> str:
        return f"Institute {draw.randrange(talk_count // 10)}, {draw.choice(TOWNS)}"

    slots = [
        Slot(p.record(), [Author(name, home()) for name in p.authors], [], "", "", "", When(), "")
        for p in corpus.papers(draw.sample(keys, talk_count))
    ]
    authors = sorted({author.name for slot in slots for author in slot.authors})
    names = draw.sample(authors, min(len(authors), attendee_count // 2))
    names += [f"Made Up{number}" for number in range(attendee_count - len(names))]
    conference = Conference(slug=f"of-{talk_count}", name="Made up", is_public=True)
    organise(conference, slots, [Invitee(name, affiliation=home()) for name in names])
    conference.attendees.update(listed=True)
    attendees = list(conference.attendees.values_list("id", flat=True))
    talks = list(conference.talks.values_list("id", flat=True))
    favoured = talks + talks[: talk_count // 20] * 20  # a twentieth of the talks get half
    Bookmark.objects.bulk_create(
        Bookmark(attendee_id=each, talk_id=talk)
        for each in attendees
        for talk in set(draw.sample(favoured, BOOKMARKS))
    )
    recount(conference.talks.all())
    Claim.objects.bulk_create(
        Claim(attendee=each, paper_id=key, is_mine=True)
        for each in conference.attendees.filter(person__is_author=False)
        for key in draw.sample(keys, PUBLICATIONS)
    )
    pairs = {(one, other) for one in attendees for other in draw.sample(attendees, CONNECTIONS)}
    Connection.objects.bulk_create(
        Connection(attendee_id=one, other_id=other, accepted=True)
        for one, other in pairs | {(other, one) for one, other in pairs}
        if one != other
    )
    return conference


def give_accounts(conference: Conference) -> list[Any]:
    """Attendees for whom every source has something to say."""
    authors = conference.attendees.exclude(person__earlier_papers=[]).order_by("id")
    readers = list(authors[:READERS])
    for me in readers:
        me.user = User.objects.create_user(f"reader-{me.pk}")
        me.save()
        create_feed(me.user, "Mine", me.person.earlier_papers[:4])
        for other in authors[READERS : 2 * READERS]:
            ties.set_follow(me, other.person, True)
    return readers


def measure(talk_count: int, attendee_count: int) -> dict[str, str]:
    conference = populate(talk_count, attendee_count)
    building = cost(atlas_of, conference)
    figures = {"People ranked": f"{len(atlas_of(conference).person_ids):,}"}
    figures["Building, CPU"] = f"{building.cpu_seconds:.1f} s"
    files = [path for path in home_of(conference).rglob("*") if path.is_file()]
    figures["Mapped files"] = f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB"
    readers = give_accounts(conference)
    tracemalloc.start()
    PeopleTuner(readers[0], {}).page(slice(25))
    figures["Peak memory to load and rank"] = f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB"
    tracemalloc.stop()

    base = conference.get_absolute_url()
    with serving() as address:
        clients = [Reader(address, me.user) for me in readers]
        for name, path in (("Talks", ""), ("People", "people/")):
            clients[0].page("/conferences/")
            first = [seconds(each.page, base + path) for each in clients]
            figures[f"{name}: first view, slowest"] = f"{1000 * max(first):.0f} ms"
            moves = [
                seconds(each.page, base + path, htmx=True, publications=value)
                for each in clients
                for value in range(MOVES)
            ]
            figures[f"{name}: slider move"] = f"{median_ms(moves):.0f} ms"
            api = f"conferences/{conference.slug}/{path or 'papers/'}"
            figures[f"{name}: API"] = f"{median_ms(seconds(c.api, api) for c in clients):.0f} ms"
        clients[1].api(f"conferences/{conference.slug}/me/", {"position": "Lecturer"})
        after = seconds(clients[0].page, f"{base}people/")
        figures["People: first view after a profile changes"] = f"{1000 * after:.0f} ms"

    baseline = Baseline.build(works.documents(list(conference.talks.all())))
    marks = [list(me.bookmarks.values_list("talk__number", flat=True)) for me in readers]
    times = [seconds(baseline.rank, rows) for rows in marks]
    return figures | {"Baseline: ranking talks by bookmarks, no page": f"{median_ms(times):.0f} ms"}


def main(data: Path, talks: int = 5_000, attendees: int = 10_000) -> None:
    install(data)
    sizes = [(talks // part, attendees // part) for part in (4, 1)]
    columns = [measure(*size) for size in sizes]
    header = ["", *("{:,} talks, {:,} attendees".format(*size) for size in sizes)]
    print_table(header, [[name, *(column[name] for column in columns)] for name in columns[0]])
