"""What higher apps ask the index to keep: features, and whole generations."""

from collections.abc import Callable, Iterable, Mapping

FROZEN_PAPERS_LOST = (
    "The papers that a study froze are missing or damaged. "
    "`whypaper restore --frozen-papers FILE` brings them back from a backup."
)
Features = Mapping[str, Mapping[str, str]]  # {source: {name: label}}


_feature_keepers: list[Callable[[], Features]] = []


_generation_holders: list[Callable[[], Iterable[str]]] = []


def keep_features(function: Callable[[], Features]) -> Callable[[], Features]:
    """Registers a function that names features which every vocabulary must have."""
    _feature_keepers.append(function)
    return function


def hold_generations(function: Callable[[], Iterable[str]]) -> Callable[[], Iterable[str]]:
    """Registers a function that names generations which must not be removed."""
    _generation_holders.append(function)
    return function


def held_generations() -> set[str]:
    return {name for holder in _generation_holders for name in holder()}


def features_to_keep() -> Features:
    keep: dict[str, dict[str, str]] = {}
    for keeper in _feature_keepers:
        for source, features in keeper().items():
            keep.setdefault(source, {}).update(features)
    return keep
