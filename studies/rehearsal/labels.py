"""Pools made by a keyword rule, for rehearsals and the demo. No person has judged these papers."""

import re

from accounts.models import User
from common.addresses import new_secret
from feeds.rankings import corpus_of
from studies import labelling, lifecycle
from studies.models import Pool, PresetFeed, Study

# For each topic of the controlled preset, its two sides. A relevant paper has words of both.
SIDES = {
    "misinformation": (
        r"[md]isinformation|fake news|rumou?r|conspiracy",
        r"social (media|network)|twitter|tweet|facebook|reddit|youtube|tiktok|telegram",
    ),
    "education": (
        r"educat|classroom|students|learners|teach(ers|ing)|tutor",
        r"diverse (learn|stud)|inclusi|disabilit|cultur|gender|multilingual|equit|dyslex",
    ),
}


def label_by_rule(study: Study) -> None:
    """Leaves three scripted labellers on the study, to delete once it is open."""
    lifecycle.prepare_feeds(study)
    study.refresh_from_db()
    if not study.preset_feeds.exists():
        return
    study.labellers.set(
        User.objects.create_user(f"scripted-labeller-{new_secret()}", is_active=False)
        for _ in range(labelling.LABELLERS)
    )
    for feed in study.preset_feeds.all():
        candidates = list(feed.candidates.all())
        papers = corpus_of(study.generation).papers(each.paper_id for each in candidates)
        relevant = {p.pk: _sides_in(feed, f"{p.title} {p.abstract}") == 2 for p in papers}
        for labeller in study.labellers.all():
            labelling.mark(feed, labeller, relevant)
        _top_up(feed, relevant)


def _sides_in(feed: PresetFeed, text: str) -> int:
    return sum(bool(re.search(side, text, re.IGNORECASE)) for side in SIDES[feed.topic])


def _top_up(feed: PresetFeed, relevant: dict[int, bool]) -> None:
    """Fills short pools from the rest of the feed, as an experimenter would."""
    candidates = list(feed.candidates.all())
    unpooled = [each for each in candidates if not each.pool]
    spare = {
        Pool.TRUE_POSITIVE: [each for each in unpooled if relevant[each.paper_id]],
        Pool.FALSE_POSITIVE: [each for each in unpooled if not relevant[each.paper_id]],
        Pool.FALSE_NEGATIVE: [each for each in reversed(unpooled) if relevant[each.paper_id]],
    }
    moved = {}
    for pool, needed in labelling.papers_needed(feed.study).items():
        short = max(needed - sum(each.pool == pool for each in candidates), 0)
        for each in spare[pool][:short]:
            each.pool = moved[each.paper_id] = pool
    true = [each for each in candidates if each.pool == Pool.TRUE_POSITIVE]
    sides = {each.paper_id: _sides_in(feed, " ".join(each.terms)) for each in true}
    covering = {key: count == max(sides.values()) for key, count in sides.items()}
    labelling.edit_pools(feed, moved, covering)
