import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from studies.analysis import significance
from studies.analysis.comparisons import compare, family_size
from studies.design.files import preset

PAIR = ("a", "b")


def test_wilcoxon_on_the_corn_plants():
    """Wilcoxon's (1945) data, as worked in the documentation of scipy.stats.wilcoxon."""
    differences = [6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75]
    test = significance.wilcoxon(PAIR, differences, [0] * 15)
    assert (test.statistic, test.p, test.effect) == approx((24, 0.041259765625, (96 - 24) / 120))


@settings(max_examples=25)
@given(st.lists(st.sampled_from([-3, -2, -1, 1, 2, 3]), min_size=3, max_size=9))
def test_small_tied_samples_get_the_result_of_scipys_wilcoxon(differences):
    test = significance.wilcoxon(PAIR, [0, *differences], [0] * (len(differences) + 1))
    assert (test.statistic, test.p) == approx(tuple(stats.wilcoxon(differences)))


def test_mann_whitney_on_igor_pros_example():
    """wavemetrics.com/products/igorpro/dataanalysis/statistics/tests/statistics_pxp34"""
    first = [60.83, 63.24, 72.33, 62.21, 66.59, 61.64, 73.68, 70.19]
    third = [77.81, 67.08, 71.55, 75.46, 74.46, 74.61]
    test = significance.mann_whitney(PAIR, first, third)
    assert (test.statistic, test.p, test.effect) == approx((5, 0.012654, (5 - 43) / 48), abs=1e-6)


def test_anova_and_tukey_on_plant_growth():
    """R's PlantGrowth data, against the printed output of R's aov and TukeyHSD."""
    anova, *pairs = significance.anova_with_tukey(
        {
            "ctrl": [4.17, 5.58, 5.18, 6.11, 4.50, 4.61, 5.17, 4.53, 5.33, 5.14],
            "trt1": [4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69],
            "trt2": [6.31, 5.12, 5.54, 5.50, 5.37, 5.29, 4.92, 6.15, 5.80, 5.26],
        }
    )
    eta_squared = 3.766 / (3.766 + 10.492)
    assert (anova.statistic, anova.p, anova.effect) == approx((4.846, 0.0159, eta_squared), 1e-3)
    assert [test.statistic for test in pairs] == approx([0.371, -0.494, -0.865])
    assert [test.p for test in pairs] == approx([0.3908711, 0.1979960, 0.0120064], abs=1e-6)
    assert pairs[2].effect == approx(-0.865 / math.sqrt(0.3886), 1e-3)


def test_paired_t_on_the_sleep_data():
    """R's sleep data, against the printed output of R's t.test(paired = TRUE)."""
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    test = significance.paired_t(PAIR, first, second)
    assert (test.statistic, test.p, test.effect) == approx((-4.0621, 0.002833, -1.2846), 1e-3)


@pytest.mark.filterwarnings("error")
@settings(max_examples=60)
@given(st.lists(st.tuples(*[st.sampled_from([0, 0.1, 1 / 3, 1])] * 2), max_size=6))
def test_any_data_gives_numbers_or_a_message(pairs):
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    two_sample = (significance.wilcoxon, significance.mann_whitney, significance.paired_t)
    tests = [test(PAIR, first, second) for test in two_sample]
    for test in tests + significance.anova_with_tukey({"a": first, "b": second}):
        if test.note:
            assert test.p is None
        else:
            assert 0 <= test.p <= 1 and math.isfinite(test.statistic + test.effect)


def observed(draw, names, per_arm=15):
    """Answers with no effect, in which one person's two conditions are alike."""
    found = {name: {"local": {}, "global": {}, "both": {}} for name in names}
    for groups in found.values():
        for person in range(2 * per_arm):
            trait = draw.gauss(4, 0.7)
            for condition in ["both"] if person % 2 else ["local", "global"]:
                groups[condition][person] = min(max(round(draw.gauss(trait, 1)), 1), 7)
    return found


def test_the_design_decides_the_tests_and_the_family():
    design = preset("exploratory")
    found = {c.name: c for c in compare(design, observed(random.Random(1), ["Q0", "Q1", "LFM2"]))}
    tests = {
        name: [(f.test.name, *f.test.between) for f in c.findings] for name, c in found.items()
    }
    assert tests["Q1"] == [
        ("Wilcoxon signed-rank", "local", "global"),
        ("Mann-Whitney U", "local", "both"),
        ("Mann-Whitney U", "global", "both"),
    ]
    assert tests["Q8"] == [("Mann-Whitney U", "local", "both")]
    assert [test[0] for test in tests["LFM2"]] == ["One-way ANOVA", *["Tukey HSD"] * 3, "Paired t"]
    assert family_size(design) == 7 * 3 + 1 + 2 * 5
    assert all(f.corrected == min(f.test.p * 32, 1) for f in found["Q1"].findings)
    assert all(f.corrected is None for f in found["Q0"].findings)
    assert "Too little data" in found["Q2"].findings[0].test.note


def test_no_effect_gives_false_alarms_at_about_the_nominal_rate():
    design, draw, names = preset("exploratory"), random.Random(2), [f"Q{n}" for n in range(8)]
    studies = [compare(design, observed(draw, names, per_arm=25)) for _ in range(40)]
    findings = [[f for c in study for f in c.findings if f.test.p is not None] for study in studies]
    raw = [f.test.p < 0.05 for study in findings for f in study]
    assert len(raw) == 40 * 8 * 3
    assert 0.03 < sum(raw) / len(raw) < 0.07
    assert sum(any(f.significant for f in study) for study in findings) <= 4
