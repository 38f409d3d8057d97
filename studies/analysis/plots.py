"""Violin plots with every point and the mean."""

import io
from collections.abc import Mapping

import numpy as np

from studies.analysis.comparisons import ByPerson, condition_label
from studies.design.checks import planned_measures
from studies.design.document import Design

CONTENT_TYPES = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
COLOURS = ("#3f68d0", "#d9822b", "#1f9a83", "#9558c8")


def violins(design: Design, name: str, groups: Mapping[str, ByPerson], file_type: str) -> bytes:
    from matplotlib.figure import Figure  # slow to import

    conditions = planned_measures(design)[name].conditions
    figure = Figure(figsize=(4.4, 3), dpi=160)
    axes = figure.add_axes((0.15, 0.17, 0.82, 0.79))
    jitter, labels = np.random.default_rng(0), []
    for place, key in enumerate(conditions):
        values = np.fromiter(groups.get(key, {}).values(), float)
        colour = COLOURS[place % len(COLOURS)]
        labels.append(f"{condition_label(design, key)}\nn = {len(values)}")
        if not len(values):
            continue
        if np.ptp(values):  # a density needs some spread
            shape = axes.violinplot([values], [place], widths=0.8, showextrema=False)
            shape["bodies"][0].set(facecolor=colour, alpha=0.25)  # type: ignore[index]
        across = place + jitter.uniform(-0.18, 0.18, len(values))
        axes.plot(across, values, "o", color=colour, markersize=3, alpha=0.6)
        axes.plot(place, values.mean(), "D", color="black", markeredgecolor="white", markersize=7)
    axes.set_xticks(range(len(conditions)), labels, parse_math=False)
    axes.set_xlim(-0.6, len(conditions) - 0.4)
    axes.set_ylabel(f"{name} (◆ mean)")
    axes.spines[["top", "right"]].set_visible(False)
    file = io.BytesIO()
    figure.savefig(file, format=file_type)
    return file.getvalue()
