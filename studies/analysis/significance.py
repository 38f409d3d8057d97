"""scipy's two-sided tests, each with its n and an effect size. None of them ever gives a NaN.

Effects are positive where the first group is the higher. scipy.stats is slow to import, so the
site's pages import this module only when results are asked for.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import stats

Values = Sequence[float]
FEWEST = 3  # in each group, or pairs
MOST_PERMUTED = 13
TOO_FEW = f"Too little data: this test needs {FEWEST} people in each condition."
NO_SPREAD = "No test is possible, since the values do not vary."
STATISTICS = {
    "Wilcoxon signed-rank": "W",
    "Mann-Whitney U": "U",
    "Paired t": "t",
    "One-way ANOVA": "F",
    "Tukey HSD": "mean difference",
}


@dataclass(frozen=True)
class Test:
    name: str
    between: tuple[str, ...]
    n: tuple[int, ...]
    statistic: float | None = None
    p: float | None = None
    effect_name: str = ""
    effect: float | None = None
    note: str = ""

    @property
    def statistic_name(self) -> str:
        return STATISTICS[self.name]


def _differences(first: Values, second: Values) -> np.ndarray:
    return np.subtract(first, second).round(9)  # so that equal differences are ties


def wilcoxon(between: tuple[str, str], first: Values, second: Values) -> Test:
    test = "Wilcoxon signed-rank", between, (len(first),)
    if len(first) < FEWEST:
        return Test(*test, note=TOO_FEW)
    differences = _differences(first, second)
    differences = differences[differences != 0]
    if not len(differences):
        return Test(*test, note="No test is possible, since everyone answered the same in both.")
    signed = stats.rankdata(abs(differences)) * np.sign(differences)
    up, down = float(signed[signed > 0].sum()), float(abs(signed[signed < 0]).sum())
    if len(signed) == 1:  # as likely to fall either way, and scipy needs two
        p = 1.0
    elif len(signed) <= MOST_PERMUTED:
        # The p of stats.wilcoxon, which with ties ranks anew for each of the 2^n choices of signs.
        p = stats.permutation_test((signed,), np.sum, permutation_type="samples").pvalue
    else:
        p = stats.wilcoxon(differences).pvalue
    return Test(*test, min(up, down), float(p), "rank-biserial r", (up - down) / (up + down))


def mann_whitney(between: tuple[str, str], first: Values, second: Values) -> Test:
    test = "Mann-Whitney U", between, (len(first), len(second))
    if min(len(first), len(second)) < FEWEST:
        return Test(*test, note=TOO_FEW)
    if len({*first, *second}) == 1:
        return Test(*test, note=NO_SPREAD)
    u, p = map(float, stats.mannwhitneyu(first, second))
    return Test(*test, u, p, "rank-biserial r", 2 * u / (len(first) * len(second)) - 1)


def paired_t(between: tuple[str, str], first: Values, second: Values) -> Test:
    test = "Paired t", between, (len(first),)
    if len(first) < FEWEST:
        return Test(*test, note=TOO_FEW)
    differences = _differences(first, second)
    if not np.ptp(differences):
        return Test(*test, note="No test is possible, since everyone's difference is the same.")
    t, p = map(float, stats.ttest_rel(first, second))
    return Test(*test, t, p, "Cohen's dz", float(differences.mean() / differences.std(ddof=1)))


def anova_with_tukey(groups: Mapping[str, Values]) -> list[Test]:
    """The ANOVA, then each pair, whose statistic is the difference of its means."""
    names, samples = tuple(groups), [np.array(values, float) for values in groups.values()]
    sizes = tuple(map(len, samples))
    overall = "One-way ANOVA", names, sizes
    pairs = {
        (i, j): ("Tukey HSD", (names[i], names[j]), (sizes[i], sizes[j]))
        for i, j in combinations(range(len(names)), 2)
    }
    if min(sizes) < FEWEST or not any(map(np.ptp, samples)):
        flat = "No test is possible, since the values do not vary within any condition."
        note = TOO_FEW if min(sizes) < FEWEST else flat
        return [Test(*test, note=note) for test in (overall, *pairs.values())]
    within = sum(sample.var() * len(sample) for sample in samples)
    eta_squared = 1 - within / (np.concatenate(samples).var() * sum(sizes))
    spread = np.sqrt(within / (sum(sizes) - len(sizes)))
    f, p = map(float, stats.f_oneway(*samples))
    if f <= 0:  # equal means can round to just below zero, for which there is no p
        f, p = 0.0, 1.0
    tests = [Test(*overall, f, p, "η²", max(float(eta_squared), 0))]
    tukey = stats.tukey_hsd(*samples)
    for pair, test in pairs.items():
        gap = float(tukey.statistic[pair])
        tests.append(Test(*test, gap, float(tukey.pvalue[pair]), "Cohen's d", float(gap / spread)))
    return tests
