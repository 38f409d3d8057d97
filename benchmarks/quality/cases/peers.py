"""The peers' rankings, which cost seconds each, kept in a folder so that each is made once."""

import hashlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, load_npz, save_npz

from benchmarks.tools.baseline import Baseline

# Enough to leave a full page once the papers that a reader knows are taken out.
KEPT = 500


class Peers:
    """A cache folder belongs to one corpus. Only quality is cached, never a time."""

    def __init__(self, build: Callable[[], Baseline], cache: Path) -> None:
        self.build = build
        self.cache = cache

    @cached_property
    def matrix(self) -> csr_matrix:
        file = self.cache / "baseline-tfidf.npz"
        if not file.exists():
            save_npz(file, self.build().matrix, compressed=False)
        return load_npz(file)

    def ranking(self, peer: type[Baseline], liked: np.ndarray, window: range) -> np.ndarray:
        """The best rows of the window, best first."""
        case = repr((sorted(liked.tolist()), window.start, window.stop))
        file = self.cache / f"{peer.__name__}-{hashlib.sha256(case.encode()).hexdigest()[:20]}.npy"
        if not file.exists():
            rows = peer(self.matrix).rank(np.sort(liked))
            np.save(file, rows[(rows >= window.start) & (rows < window.stop)][:KEPT])
        return np.load(file)
