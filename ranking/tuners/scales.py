"""One scale for every source, so that equal sliders mean equal say."""

from collections.abc import Sequence

import numpy as np


def scaled(values: np.ndarray, own_rows: Sequence[int] | np.ndarray = ()) -> np.ndarray:
    """From 0 to 1, where 1 is the best row. Unknown values (NaN) and negative ones give 0.

    `own_rows` are what the source was made from, such as the bookmarks themselves. They match
    far better than anything else can, so they do not set the scale, and are held to 1.
    """
    values = np.fmax(values, 0).astype(np.float32)
    best = np.delete(values, np.asarray(own_rows, np.intp)).max(initial=0) or values.max(initial=0)
    return np.minimum(values / best, 1) if best else values
