"""The feed rules, held against a plain model of them over random sequences of actions."""

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from common.errors import Refusal
from feeds import feedback, revisions
from feeds.breakdowns import break_down
from feeds.lifecycle import create_feed
from feeds.models import Feed
from feeds.rankings import Filter, Ranking
from papers.indexing import update_index
from papers.records import Record
from ranking.scoring import SLIDERS
from ranking.steering import tenths
from tests.fixtures.corpus import topic_ids

SEEDS = topic_ids("health misinformation")[:2]
RATEABLE = topic_ids("health misinformation")[2:5] + topic_ids("political misinformation")[:3]


def machine(owner, corpus):
    papers = {paper.pk: paper for paper in corpus.papers(SEEDS + RATEABLE)}
    top = Ranking(create_feed(owner, "Terms", SEEDS)).standings().in_favour()
    terms = st.sampled_from([top[0], top[5], top[-1], "robot"])

    class Reader(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.key = create_feed(owner, "Rules", SEEDS).pk
            self.applied, self.pending = {}, {}  # term -> tenths; None is a pending reset
            self.muted, self.wanted_muted = set(), set()
            self.rated, self.wanted_rated = {}, {}
            self.before_refresh = None

        @property
        def feed(self):
            return Feed.objects.get(pk=self.key)

        def standing(self, term):
            return Ranking(self.feed).standings().of(term)

        def top(self):
            return [(item.paper.pk, item.score) for item in Ranking(self.feed).page(10)[1]]

        def pend(self, term, value):
            self.pending[term] = value
            self.drop_settled()

        def drop_settled(self):
            self.pending = {t: v for t, v in self.pending.items() if v != self.applied.get(t)}

        @rule(term=terms, steps=st.sampled_from([1, -1]), clicks=st.integers(1, 3))
        def click(self, term, steps, clicks):
            order, learned = self.top(), self.standing(term).learned
            for _ in range(clicks):
                wanted = {**self.applied, **self.pending}.get(term)
                shown = learned if wanted is None else wanted
                moved = min(max(shown + steps, 0), 10)
                assert feedback.adjust(self.feed, term, steps).shown == moved
                if moved != shown:
                    self.pend(
                        term, None if moved == learned and term not in self.applied else moved
                    )
            assert self.top() == order

        @rule(term=terms)
        def reset(self, term):
            feedback.reset(self.feed, term)
            self.pend(term, None)

        @rule(term=terms, muted=st.booleans())
        def mute(self, term, muted):
            feedback.mute(self.feed, term, muted)
            self.wanted_muted = self.wanted_muted | {term} if muted else self.wanted_muted - {term}

        @rule(key=st.sampled_from(RATEABLE), value=st.sampled_from(["like", "dislike", "none"]))
        def rate(self, key, value):
            order = self.top()
            feedback.rate(self.feed, papers[key], value)
            self.wanted_rated.pop(key, None)
            if value != "none":
                self.wanted_rated[key] = value
            assert self.top() == order

        @rule()
        def refresh(self):
            before = Ranking(self.feed)
            revisions.refresh(self.feed)
            after = Ranking(self.feed)
            annotates = bool(self.pending) or self.muted != self.wanted_muted
            rates = self.rated != self.wanted_rated
            assert after.revision.number == before.revision.number + (annotates or rates)
            if not rates:
                old, new = before.scorer.weights["terms"], after.scorer.weights["terms"]
                assert all(old.get(t) == new.get(t) for t in {*old, *new} - {*self.pending})
            if annotates or rates:
                self.before_refresh = (self.applied, self.muted) if annotates else None
            merged = {**self.applied, **self.pending}
            self.applied = {term: value for term, value in merged.items() if value is not None}
            self.pending, self.muted, self.rated = {}, self.wanted_muted, dict(self.wanted_rated)

        @rule()
        def undo_refresh(self):
            if self.before_refresh is None:
                with pytest.raises(Refusal):
                    revisions.undo_refresh(self.feed)
                return
            revisions.undo_refresh(self.feed)
            added, lifted = self.wanted_muted - self.muted, self.muted - self.wanted_muted
            (self.applied, self.muted), self.before_refresh = self.before_refresh, None
            self.wanted_muted = (self.muted | added) - lifted
            self.drop_settled()

        @rule()
        def undo_all(self):
            revisions.undo_all(self.feed)
            if self.applied or self.muted:
                self.before_refresh = None
            self.applied, self.pending, self.muted, self.wanted_muted = {}, {}, set(), set()

        @invariant()
        def agrees_with_the_model(self):
            feed = self.feed
            ranking = Ranking(feed)
            learned, weights = (
                ranking.scorer.model.weights["terms"],
                ranking.scorer.weights["terms"],
            )
            assert max(learned.values()) == 1
            assert weights == learned | {term: value / 10 for term, value in self.applied.items()}
            for term in {*self.applied, *self.pending}:
                standing = self.standing(term)
                assert standing.rating == self.applied.get(term, tenths(learned.get(term, 0)))
                assert (standing.pending is not None) == (term in self.pending)
            changed = {*self.rated.items()} ^ {*self.wanted_rated.items()}
            expected = len(self.pending) + len(self.muted ^ self.wanted_muted) + len(dict(changed))
            assert revisions.pending_counts([feed])[feed.pk] == expected

            _, shown = ranking.page(8)
            assert not {item.paper.pk for item in shown} & {*SEEDS, *self.rated}
            for item in shown[:2]:
                parts = break_down(ranking, item.paper)
                assert sum(part.value for part in parts.contributions) == pytest.approx(
                    item.score, abs=1e-5
                )
                assert (parts.rank, parts.left_out) == (item.rank, "")

    return Reader


def test_random_actions_keep_the_rules(owner, sample_corpus):
    budget = settings(
        max_examples=20, stateful_step_count=25, suppress_health_check=list(HealthCheck)
    )
    run_state_machine_as_test(machine(owner, sample_corpus), settings=budget)


def test_the_same_inputs_give_the_same_model(feed, owner, sample_corpus):
    seeds = feed.revision.liked
    grown = create_feed(owner, "Grown", seeds[-1:])
    for paper in sample_corpus.papers(seeds[:-1]):
        feedback.rate(grown, paper, "like")
        revisions.refresh(grown)

    assert grown.revision.model == feed.revision.model


@pytest.mark.parametrize("slider", [0, 3, 10])
def test_a_score_depends_on_no_filter_or_page(feed, slider):
    feedback.set_sliders(feed, dict.fromkeys(SLIDERS, slider) | {"terms": 7})
    revisions.refresh(feed)
    everything = Ranking(feed).page(400)[1]
    scores = {item.paper.pk: item.score for item in everything}
    first = everything[0].paper

    for only in (Filter(category=first.categories[0]), Filter(since=first.published)):
        total, shown = Ranking(feed).page(10, 3, only)
        assert 3 < total < len(everything)
        assert [item.score for item in shown] == [scores[item.paper.pk] for item in shown]


def test_an_annotation_outlives_a_vocabulary_that_would_drop_its_term(feed, settings, add_papers):
    rare = min(Ranking(feed).standings().in_favour(), key=frequency_in(feed))
    rating = feedback.adjust(feed, rare, 3).shown
    revisions.refresh(feed)
    settings.VOCABULARY_SIZE = 30
    add_papers([Record(title="One more paper on robots")])
    update_index(full=True)

    ranking = Ranking(feed)
    assert len(ranking.index.spaces["terms"].names) <= 31
    assert ranking.standings().of(rare).rating == rating
    holder = ranking.recommendations(ranking.scorer.rows_with("terms", rare))[0].paper
    assert rare in [part.name for part in break_down(ranking, holder).contributions]


def frequency_in(feed):
    space = Ranking(feed).index.spaces["terms"]
    return lambda name: space.frequency[space.column(name)]
