"""Three labellers' marks, the pools that their agreement makes, and whether those suffice."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from django.db import transaction

from accounts.models import User
from studies import lifecycle
from studies.models import Candidate, Mark, Pool, PresetFeed, Study
from studies.steps import KINDS

LABELLERS = 3
POOL_OF = {
    ("top", True): Pool.TRUE_POSITIVE,
    ("top", False): Pool.FALSE_POSITIVE,
    ("bottom", True): Pool.FALSE_NEGATIVE,
    ("bottom", False): Pool.TRUE_NEGATIVE,
}


@transaction.atomic
def mark(feed: PresetFeed, labeller: User, verdicts: Mapping[int, bool]) -> None:
    """`verdicts` says, by paper id, whether the paper is relevant to the feed's topic."""
    lifecycle.editable(feed.study)
    judged = feed.candidates.exclude(zone="").filter(paper_id__in=verdicts)
    Mark.objects.bulk_create(
        [Mark(candidate=c, labeller=labeller, relevant=verdicts[c.paper_id]) for c in judged],
        update_conflicts=True,
        update_fields=["relevant"],
        unique_fields=["candidate", "labeller"],
    )
    fill_pools(feed)


def votes(feed: PresetFeed) -> dict[int, list[bool]]:
    """By candidate, the marks of the study's present labellers."""
    marks = Mark.objects.filter(candidate__feed=feed, labeller__in=feed.study.labellers.all())
    found = defaultdict(list)
    for key, relevant in marks.values_list("candidate", "relevant"):
        found[key].append(relevant)
    return found


def agreed_pool(candidate: Candidate, marks: list[bool]) -> str:
    unanimous = len(marks) == LABELLERS and len(set(marks)) == 1
    return POOL_OF[candidate.zone, marks[0]] if unanimous else ""


def fill_pools(feed: PresetFeed) -> None:
    marks, candidates = votes(feed), list(feed.candidates.exclude(zone="").filter(edited=False))
    for candidate in candidates:
        candidate.pool = agreed_pool(candidate, marks[candidate.pk])
    Candidate.objects.bulk_update(candidates, ["pool"])


@transaction.atomic
def edit_pools(feed: PresetFeed, pools: Mapping[int, str], covering: Mapping[int, bool]) -> None:
    """The experimenter's choices, by paper id. Papers that are not named stay as they are."""
    lifecycle.editable(feed.study)
    marks = votes(feed)
    candidates = list(feed.candidates.filter(paper_id__in={*pools, *covering}))
    for each in candidates:
        each.pool = pools.get(each.paper_id, each.pool)
        each.edited = each.pool != agreed_pool(each, marks[each.pk])
        each.covers_topic = covering.get(each.paper_id, each.covers_topic)
    Candidate.objects.bulk_update(candidates, ["pool", "edited", "covers_topic"])


def marks_left(feed: PresetFeed) -> dict[User, int]:
    judged = feed.candidates.exclude(zone="").count()
    marks = Counter(Mark.objects.filter(candidate__feed=feed).values_list("labeller", flat=True))
    return {user: judged - marks[user.pk] for user in feed.study.labellers.order_by("username")}


def labelling_problems(study: Study) -> Iterator[str]:
    if (count := study.labellers.count()) != LABELLERS:
        yield f"The study needs {LABELLERS} labellers and has {count}. Choose them in its settings."
    for feed in study.preset_feeds.all():
        if waiting := [f"{user} ({left})" for user, left in marks_left(feed).items() if left]:
            yield f"“{feed}” has papers left to judge: {', '.join(waiting)}."


def papers_needed(study: Study) -> Counter[Pool]:
    """From each pool of a feed, for the arm that shows the most."""
    design, most = study.design, Counter[Pool]()
    for arm in design.arms.values():
        kinds = (KINDS[design.steps[key]["kind"]] for key in arm["each_condition"])
        most |= sum((Counter(getattr(kind, "draws", {})) for kind in kinds), Counter())
    return most


def pool_problems(feed: PresetFeed) -> Iterator[str]:
    pooled, needed = list(feed.candidates.exclude(pool="")), papers_needed(feed.study)
    sizes = Counter(each.pool for each in pooled)
    for pool, count in needed.items():
        if sizes[pool] < count:
            noun = pool.label.lower() + "s" * (count > 1)
            yield f"“{feed}” needs {count} {noun} in its pools and has {sizes[pool]}."
    true = [each for each in pooled if each.pool == Pool.TRUE_POSITIVE]
    if needed[Pool.FALSE_POSITIVE] and not any(each.covers_topic for each in true):
        yield f"“{feed}” needs a true positive whose explanation is marked as covering the topic."
    missed = [each.rank for each in pooled if each.pool == Pool.FALSE_NEGATIVE]
    if true and missed and missed[0] < true[-1].rank:
        yield f"“{feed}” has a false negative (rank {missed[0]}) that ranks above a true positive."
