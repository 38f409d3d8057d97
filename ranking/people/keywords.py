"""The terms that a student would recognise as topics, and each researcher's own."""

import re
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, vstack

from ranking.index import Index, Space
from ranking.local_terms import distinct_names
from ranking.sparse import in_parts, largest_in_rows
from ranking.weighting import inverse_frequency

INTERESTS = 16  # are stored; fewer are shown, since some overlap
LEADING_TERMS = 4
# These were set by reading the interests of researchers among 150,000 arXiv papers.
LONE_WORD = 0.55  # is worth this much beside a phrase, since it says less
PASSING_MENTION = 0.5
_ADJECTIVE = re.compile(r"...(?:[^v]al|ic|ive|ous|ed|[ai]ble|ful|less|lar|ary|ian|[^m]ent)$")
# "fine-tuning" and "text-to-image" are things, where "zero-shot" and "real-time" describe one.
_DESCRIBES = re.compile(r"(?:high|low|end|in|out|one|real)-.*|[^-]+-(?!.*(?:-|ing$|ions?$|ity$)).+")
_TOO_SHORT = re.compile(r"..s?")


def topicality(index: Index) -> np.ndarray:
    """For each term, how well it serves as a keyword; 0 if it does not."""
    terms = index.spaces["terms"]
    labels = list(terms.labels)
    is_phrase = np.array([" " in name for name in terms.names], bool)
    is_unfit = np.array([_is_unfit(label) for label in labels], bool) | (terms.frequency == 0)
    # A word alone must lead the papers that use it, or belong to one field.
    focus = 3 * _leading_share(terms) + _field_bias(index)
    stands_alone = (focus > 1.5) & ~_modifies(terms)
    # "Use cases" and "learning models" are at home in every field, and lead no paper.
    worth = [0, (0.4 + focus).clip(0, 1), LONE_WORD]
    return np.select([is_unfit, is_phrase, stands_alone], worth).astype(np.float32)


def as_keywords(index: Index, topical: np.ndarray, vectors: csr_array) -> csr_array:
    """Term vectors, weighed by how well each term would describe them to a student."""
    terms = index.spaces["terms"]
    # The index marks a phrase down when its words count too, but here they do not.
    factors = topical * inverse_frequency(terms.frequency, len(index)) ** 0.5 / terms.idf
    values = (vectors.data * factors[vectors.indices]).astype(np.float32)
    return csr_array((values, vectors.indices, vectors.indptr), vectors.shape)


def interests_of(index: Index, topical: np.ndarray, credit: csr_array) -> csr_array:
    """People by terms, strongest first. What a person comes back to counts more."""
    vectors = index.spaces["terms"].by_row
    used = csr_array((np.ones_like(vectors.data), vectors.indices, vectors.indptr), vectors.shape)
    parts = []
    for people in in_parts(credit):
        repeats = people.sign() @ used
        repeats.data = np.where(repeats.data > 1, 1, PASSING_MENTION).astype(np.float32)
        strengths = as_keywords(index, topical, people @ vectors) * repeats
        parts.append(largest_in_rows(strengths, INTERESTS))
    return vstack(parts, format="csr")


def distinct_columns(terms: Space, columns: np.ndarray, count: int) -> list[int]:
    """The first `count` of which none is part of another, or all but the same."""
    by_stems: dict[str, int] = {}
    names = {column: terms.names[column] for column in columns.tolist()}
    spelled_out = {_initials(name): name for name in names.values()}
    for column, name in names.items():
        by_stems.setdefault(" ".join(_stems(spelled_out.get(name, name))), column)
    return [by_stems[stems] for stems in distinct_names(by_stems, count)]


def repeats(name: str, other: str) -> bool:
    """ "Robot" adds nothing to "robotic grasping", nor "sensing images" to "remote sensing".

    "Symbolic music" does add to "music". A phrase and its initials are one thing.
    """
    if name == _initials(other) or other == _initials(name):
        return True
    own, others = _stems(name), _stems(other)
    return set(own) <= set(others) or (len(others) > 1 and own[0] == others[-1])


@lru_cache(maxsize=4096)
def _stems(name: str) -> list[str]:
    return [word[:5] for word in name.split()]


@lru_cache(maxsize=4096)
def _initials(name: str) -> str:
    return "".join(word[0] for word in name.split()) if " " in name else ""


def _is_unfit(label: str) -> bool:
    if " " in label:
        return False
    is_adjective = label.islower() and _ADJECTIVE.search(label)
    return bool(is_adjective or _DESCRIBES.fullmatch(label) or _TOO_SHORT.fullmatch(label))


def _leading_share(terms: Space) -> np.ndarray:
    leading = (largest_in_rows(part, LEADING_TERMS).indices for part in in_parts(terms.by_row))
    counts = sum(np.bincount(columns, minlength=len(terms.idf)) for columns in leading)
    return counts / terms.frequency.clip(1)


def _field_bias(index: Index) -> np.ndarray:
    """How far the categories of a term's papers diverge from those of all papers."""
    categories = index.spaces["categories"].by_row
    if not categories.nnz:
        return np.full(len(index.spaces["terms"].idf), 0.75)  # no evidence either way
    joint = (index.spaces["terms"].by_column.T @ categories).tocoo()
    shares = joint.data / joint.sum(1)[joint.row]
    usual = categories.sum(0) / categories.sum()
    return np.bincount(joint.row, shares * np.log(shares / usual[joint.col]), joint.shape[0])


def _modifies(terms: Space) -> np.ndarray:
    """Words that mostly begin a phrase and seldom end one: "anomaly", "Hopfield"."""
    begins, ends = np.zeros((2, len(terms.idf)))
    for name, frequency in zip(terms.names, terms.frequency.tolist(), strict=True):
        words = name.split()
        for word, counts in ((words[0], begins), (words[-1], ends)):
            if len(words) > 1 and (column := terms.column(word)) is not None:
                counts[column] += frequency
    return (begins > 0.4 * terms.frequency) & (ends < begins / 2)
