import numpy as np
from scipy.sparse import csr_array

from ranking.tuners.text import ratio


def author_means(authorship: csr_array, bookmarks: np.ndarray) -> np.ndarray:
    """Each author's mean bookmarks a talk. `authorship` is talks by people, 1 for an author."""
    return ratio(bookmarks @ authorship, np.ones(len(bookmarks), np.float32) @ authorship)


def author_popularity(authorship: csr_array, bookmarks: np.ndarray) -> np.ndarray:
    """For each talk the mean, over its authors, of their talks' mean bookmarks."""
    return ratio(authorship @ author_means(authorship, bookmarks), np.diff(authorship.indptr))
