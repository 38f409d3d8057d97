"""What higher apps ask the index to keep: features, and whole generations."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

FROZEN_PAPERS_GONE = (
    "The papers that this study froze are missing or damaged. All that has been done in it is "
    "saved. Whoever runs the study can have them brought back from a backup."
)
Features = Mapping[str, Mapping[str, str]]  # {source: {name: label}}


_feature_keepers: list[Callable[[], Features]] = []
_generation_holders: list[Callable[[], Iterable[str]]] = []
_folder_watchers: list[Callable[[], Iterable[Path]]] = []


def keep_features(function: Callable[[], Features]) -> Callable[[], Features]:
    """Registers a function that names features which every vocabulary must have."""
    _feature_keepers.append(function)
    return function


def hold_generations(function: Callable[[], Iterable[str]]) -> Callable[[], Iterable[str]]:
    """Registers a function that names generations which must not be removed."""
    _generation_holders.append(function)
    return function


def watch_held_folders(function: Callable[[], Iterable[Path]]) -> Callable[[], Iterable[Path]]:
    """Registers a function that names the lost ones of an app's own folders in held generations."""
    _folder_watchers.append(function)
    return function


def lost_held_folders() -> set[Path]:
    return {folder for watcher in _folder_watchers for folder in watcher()}


def held_generations() -> set[str]:
    return {name for holder in _generation_holders for name in holder()}


def features_to_keep() -> Features:
    keep: dict[str, dict[str, str]] = {}
    for keeper in _feature_keepers:
        for source, features in keeper().items():
            keep.setdefault(source, {}).update(features)
    return keep
