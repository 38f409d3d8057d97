from typing import Any

from conferences.models import Person, Talk
from conferences.pictures.drawing import MOST_BARS, Drawing, bars, pictures, term_bars
from conferences.tuning.talks import TalkTuner
from ranking.scoring import by_size
from ranking.sparse import entries
from ranking.tuners.popularity import author_means

COMPARED_WITH = {
    "publications": "your publications",
    "bookmarks": "your bookmarks",
    "following": "the people you follow",
}


def talk_pictures(tuner: TalkTuner, talk: Talk) -> list[dict[str, Any]]:
    """None for a talk that has been withdrawn."""
    if (row := tuner.atlas.talk_rows.get(talk.pk)) is None:
        return []
    terms = tuner.atlas.talks[[row]].toarray()[0]
    drawings = {
        name: term_bars(tuner, query, terms, COMPARED_WITH[name])
        for name, query in tuner.queries.items()
        if name not in tuner.gaps
    }
    for name, draw in (
        ("popularity", _popularity),
        ("author_popularity", _authors),
        ("feed", _feed),
    ):
        if name not in tuner.gaps:
            drawings[name] = draw(tuner, row)
    return pictures(tuner, row, drawings)


def _popularity(tuner: TalkTuner, row: int) -> Drawing:
    counts = tuner.bookmark_counts
    values = {"This talk": counts[row], "The mean": counts.mean(), "The most": counts.max()}
    return bars("Bookmarks, beside other talks'.", [(k, float(v)) for k, v in values.items()], 1)


def _authors(tuner: TalkTuner, row: int) -> Drawing:
    atlas = tuner.atlas
    columns, _ = entries(atlas.authorship, row)
    if not len(columns):
        return Drawing("The programme names no author.")
    means = author_means(atlas.authorship, tuner.bookmark_counts)[columns]
    keys = atlas.person_ids[columns].tolist()
    people = Person.objects.in_bulk(keys)
    named = [
        (str(people.get(key, "")), mean) for key, mean in zip(keys, means.tolist(), strict=True)
    ]
    caption = f"Each author's bookmarks a talk. Their mean is {means.mean():.1f}."
    return bars(caption, sorted(named, key=lambda pair: -pair[1])[:MOST_BARS], 1)


def _feed(tuner: TalkTuner, row: int) -> Drawing:
    vectors = {s: matrix[[row]] for s, matrix in tuner.atlas.talks_in(tuner.ranking.corpus).items()}
    scorer = tuner.ranking.scorer
    parts = [part for s in scorer.columns for part in scorer.feature_contributions(s, vectors)[0]]
    name = f"“{tuner.ranking.feed.name}”"
    if not tuner.blend.parts["feed"][row]:
        return Drawing(f"Your feed {name} would not recommend it.")
    favourable = [(part.label, part.value) for part in sorted(parts, key=by_size) if part.value > 0]
    return bars(f"What your feed {name} values in it.", favourable[:MOST_BARS])
