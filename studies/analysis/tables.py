"""The tables of a download. Each column is declared with its meaning, which makes the codebook."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from feeds.rankings import corpus_of
from studies.analysis.results import Results
from studies.models import Answer, Candidate, Event, Measure, Participant, Pool

Rows = Iterable[Sequence[object]]


class Table(NamedTuple):
    about: str
    columns: dict[str, str]
    rows: Callable[[Results], Rows]


TABLES: dict[str, Table] = {}
WHO = {"participant": "A random code, the same in every file."}
WHERE = {
    **WHO,
    "position": "The step's place among this participant's steps, from 0.",
    "step": "The step's key in design.yaml.",
    "condition": "The condition's key; empty for steps before and after the conditions.",
    "topic": "The topic's key.",
}


def table(about: str, **columns: str) -> Callable[[Callable[[Results], Rows]], Table]:
    return lambda rows: TABLES.setdefault(rows.__name__, Table(about, columns, rows))


def moment(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds") if time else None


def _places(results: Results) -> dict[tuple[int, int], tuple[object, ...]]:
    """The WHERE columns, by participant and position."""
    return {
        (each.pk, position): (each.pseudonym, position, s.key, s.condition_key, s.topic_key)
        for each in results.participants.filter(withdrawn=False)
        for position, s in enumerate(each.plan)
    }


@table(
    "One row for each person who consented and has not withdrawn.",
    **WHO,
    simulated="1 for a rehearsal's scripted participant, else 0.",
    arm="The arm's key.",
    conditions="Their conditions in the order taken, joined by spaces.",
    topics="The topics of those conditions.",
    status="finished, at work or dropped out. Only those who finished enter the tests.",
    step="The step that they have reached.",
    consented="Server time, UTC.",
    finished="Server time, UTC; empty if they have not.",
)
def participants(results: Results) -> Iterator[Sequence[object]]:
    for each in results.participants.filter(withdrawn=False):
        yield (
            each.pseudonym,
            int(each.kind == Participant.Kind.SIMULATED),
            each.arm,
            " ".join(each.conditions),
            " ".join(each.topics),
            each.status,
            each.step.key,
            moment(each.consented),
            moment(each.finished),
        )


@table(
    "One row for each action.",
    **WHERE,
    sequence="The order of this participant's actions, from 1.",
    time="Server time, UTC.",
    action="See “Actions” below.",
    details="JSON: what was done and what was on screen. Papers are ids in papers.csv.",
)
def events(results: Results) -> Iterator[Sequence[object]]:
    places, previous, sequence = _places(results), None, 0
    found = Event.objects.filter(participant__in=results.participants).order_by("participant", "id")
    rows = found.values_list("participant", "position", "time", "action", "details")
    for person, position, time, action, details in rows.iterator():
        sequence, previous = sequence + 1 if person == previous else 1, person
        if place := places.get((person, position)):  # someone may have joined meanwhile
            text = json.dumps(details, ensure_ascii=False, sort_keys=True)  # as on any database
            yield *place, sequence, moment(time), action, text


@table(
    "One row for each answer.",
    **WHERE,
    item="A question's or a topic's key, or one of “Items” below.",
    paper="The paper that it is about, if any.",
    value="As given. Text that a spreadsheet would run as a formula has an apostrophe before it.",
)
def responses(results: Results) -> Iterator[Sequence[object]]:
    places = _places(results)
    found = Answer.objects.filter(participant__in=results.participants)
    for each in found.order_by("participant", "id").iterator():
        if place := places.get((each.participant_id, each.position)):
            yield *place, each.item, each.paper_id, each.value


@table(
    "One row for each participant, condition and measure. A measure that is undefined has no row.",
    **WHO,
    condition=WHERE["condition"],
    topic=WHERE["topic"],
    measure="See “Measures” below.",
    value="A number.",
)
def measures(results: Results) -> Rows:
    found = Measure.objects.filter(participant__in=results.participants)
    columns = ("participant__pseudonym", "condition", "topic", "name", "value")
    return found.order_by("participant", "id").values_list(*columns).iterator()


@table(
    "The tests of the results page. All are two-sided.",
    measure="See “Measures” below.",
    test="Its name.",
    conditions="Those compared. An effect is positive where the first is the higher.",
    n="People in each condition, or pairs.",
    statistic_name="W, U, F or t; for Tukey HSD, the first mean less the second.",
    statistic="Its value.",
    p="Raw. Tukey's allows for the pairs of its own measure.",
    p_bonferroni="Corrected over the declared family; empty for a measure outside it.",
    effect_name="Which effect size.",
    effect="Its value.",
    note="Why a test has no result.",
)
def tests(results: Results) -> Iterator[Sequence[object]]:
    for comparison in results.comparisons:
        for test, corrected, _ in comparison.findings:
            compared = " ".join(test.between), " ".join(map(str, test.n))
            outcome = test.statistic, test.p, corrected, test.effect_name, test.effect, test.note
            yield comparison.name, test.name, *compared, test.statistic_name, *outcome


@table(
    "The papers of the preset feeds' pools. Empty for a study without preset feeds.",
    topic=WHERE["topic"],
    paper="Its id.",
    rank="In its feed, from 1.",
    pool=", ".join(f"{pool.value}: {pool.label.lower()}" for pool in Pool) + ".",
    edited="1 if the experimenter chose the pool, 0 if the labellers were unanimous.",
    covers_topic="1 if its explanation is marked as covering the whole topic.",
    terms="Its frozen local explanation, joined by semicolons.",
)
def pools(results: Results) -> Iterator[Sequence[object]]:
    pooled = Candidate.objects.filter(feed__study=results.study).exclude(pool="")
    for each in pooled.select_related("feed"):
        flags = int(each.edited), int(each.covers_topic)
        yield each.feed.topic, each.paper_id, each.rank, each.pool, *flags, "; ".join(each.terms)


@table(
    "The papers that the other files name, as the study froze them.",
    paper="Its id.",
    title="Its title.",
    link="Where it can be read, if that is known.",
)
def papers(results: Results) -> Iterator[Sequence[object]]:
    keys = set(
        Candidate.objects.filter(feed__study=results.study).values_list("paper_id", flat=True)
    )
    logged = Event.objects.filter(participant__in=results.participants)
    for details in logged.values_list("details", flat=True).iterator():
        named = [details.get("paper"), *details.get("papers", ()), *details.get("seeds", ())]
        ids = (each["id"] if isinstance(each, dict) else each for each in named)
        keys.update(each for each in ids if isinstance(each, int))
    for paper in corpus_of(results.study.generation).papers(sorted(keys)):
        yield paper.pk, str(paper), paper.link
