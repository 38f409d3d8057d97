from typing import Any

import numpy as np

from conferences import ties
from conferences.models import Affiliation, Bookmark
from conferences.pictures.drawing import MOST_BARS, Drawing, pictures, term_bars
from conferences.tuning.people import PeopleTuner
from ranking.tuners.coauthors import LONGEST_PATH

# An unlisted attendee must look the same as someone who is not at the conference at all.
NOT_HERE = "Someone not listed here"
TERMS_A_TOPIC = 3
LEAST_SHARE = 0.05
NARROWEST_MAP = 50  # degrees


def person_pictures(tuner: PeopleTuner, person_id: int) -> list[dict[str, Any]]:
    """None for the reader themselves."""
    row = tuner.roster.row(person_id)
    if row is None or row in tuner.own_rows:
        return []
    drawers = {"publications": _terms, "topics": _topics, "coauthors": _path, "interests": _shared}
    drawings = {name: draw(tuner, row) for name, draw in drawers.items() if name not in tuner.gaps}
    if (home := tuner.me.home) and home.latitude is not None:
        drawings["distance"] = _map(tuner, row, home)
    return pictures(tuner, row, drawings)


def _terms(tuner: PeopleTuner, row: int) -> Drawing:
    bounded, theirs = tuner.atlas.lens.bounded, tuner.roster.crowd.terms_of([row])
    if not theirs.any():
        return Drawing("No publications of theirs are known.")
    return term_bars(tuner, tuner.own_terms * bounded, theirs * bounded, "your publications")


def _topics(tuner: PeopleTuner, row: int) -> Drawing:
    mine, theirs = tuner.own.shares[0], tuner.roster.crowd.each(lambda block: block.shares)[row]
    if not theirs.any():
        return Drawing("No publications of theirs are known.")
    both, either = np.minimum(mine, theirs), np.maximum(mine, theirs)
    shown = [topic for topic in np.argsort(-both - either / 3) if either[topic] >= LEAST_SHARE]
    rows = [
        {
            "label": _topic_label(tuner, n),
            "yours": round(100 * float(mine[n])),
            "theirs": round(100 * float(theirs[n])),
        }
        for n in shown[:4]
    ]
    return Drawing(
        f"Your mixtures of topics overlap by {both.sum():.0%}.", "topics", {"topics": rows}
    )


def _topic_label(tuner: PeopleTuner, topic: int) -> str:
    """Its heaviest terms, with no word said twice."""
    space, labels, said = tuner.atlas.index.spaces["terms"], [], set[str]()
    for column in np.argsort(-tuner.atlas.lens.topics[topic])[: 4 * TERMS_A_TOPIC].tolist():
        if said.isdisjoint(words := space.names[column].split()):
            labels.append(space.labels[column])
            said.update(words)
    return ", ".join(labels[:TERMS_A_TOPIC])


def _path(tuner: PeopleTuner, row: int) -> Drawing:
    roster, reach = tuner.roster, tuner.reach
    network, bearers = roster.network, roster.bearers
    node = network.nodes[row]
    if not (path := network.path(reach, node, bearers >= 0)):
        return Drawing(f"No path of up to {LONGEST_PATH} steps leads to them.")

    def name(node: int) -> str:
        return roster.entries[bearers[node]].name if bearers[node] >= 0 else NOT_HERE

    shared = network.neighbours_at(reach, node, 1)
    facts = {
        "path": ["You", *map(name, path[:-1]), roster.entries[row].name],
        "shared_count": len(shared),
        "shared": sorted(name(each) for each in shared if bearers[each] >= 0)[:MOST_BARS],
    }
    caption = (
        "You have written together." if len(path) == 1 else f"They are {len(path)} steps away."
    )
    return Drawing(caption, "path", facts)


def _shared(tuner: PeopleTuner, row: int) -> Drawing:
    me, entry = tuner.me, tuner.roster.entries[row]
    if not entry.attending:
        return Drawing("Only listed attendees' bookmarks and connections count.")
    marks = ties.shared_bookmarks(me).filter(attendee__person=entry.id).order_by("talk__number")
    talks = list(marks.values_list("talk__title", flat=True))
    known = ties.shared_connections(me).filter(other__person=entry.id)
    people = sorted(known.values_list("attendee__person__name", flat=True))
    current = Bookmark.objects.filter(talk__withdrawn=False)
    facts = {
        "talks": talks,
        "connections": people,
        "only_yours": current.filter(attendee=me).count() - len(talks),
        "only_theirs": current.filter(attendee__person=entry.id).count() - len(talks),
    }
    return Drawing(
        f"In common: bookmarks {len(talks)}, connections {len(people)}.", "shared", facts
    )


def _map(tuner: PeopleTuner, row: int, home: Affiliation) -> Drawing:
    """Degrees are its units: x is the longitude, and y the latitude counted southwards."""
    theirs = tuner.roster.entries[row].home
    if (
        home.latitude is None
        or home.longitude is None
        or theirs.latitude is None
        or theirs.longitude is None
    ):
        return Drawing("Their place is not known, so distance adds nothing, near or far.")
    across = (theirs.longitude - home.longitude + 180) % 360 - 180  # the shorter way round
    down = home.latitude - theirs.latitude
    width = max(NARROWEST_MAP, 1.4 * abs(across), 2.8 * abs(down))
    x, y, kilometres = home.longitude, -home.latitude, float(tuner.kilometres[row])
    facts = {
        "kilometres": round(kilometres),
        "yours": {"place": home.place_name, "x": x, "y": y},
        "theirs": {"place": theirs.place_name, "x": x + across, "y": y + down},
        "view": [x + (across - width) / 2, y + down / 2 - width / 4, width, width / 2],
    }
    wish = "farther" if tuner.far else "nearer"
    return Drawing(f"{kilometres:,.0f} km apart, and {wish} scores higher.", "map", facts)
