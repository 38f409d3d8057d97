"""Distances on the globe. An unknown place is NaN, and so is every distance to it."""

import numpy as np
from numpy.typing import ArrayLike

EARTH_RADIUS_KM = 6371.0
FARTHEST_KM = np.pi * EARTH_RADIUS_KM
NEIGHBOURHOOD_KM = 100


def haversine(places: ArrayLike, home: ArrayLike) -> np.ndarray:
    """Kilometres from `home`. A place is its latitude and longitude, in degrees."""
    latitude, longitude = np.radians(np.asarray(places)).T
    home_latitude, home_longitude = np.radians(np.asarray(home))
    across = np.cos(latitude) * np.cos(home_latitude)
    half_chord = np.sin((latitude - home_latitude) / 2) ** 2
    half_chord += across * np.sin((longitude - home_longitude) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(np.minimum(half_chord, 1)))


def preference(kilometres: np.ndarray, far: bool) -> np.ndarray:
    """From 0 to 1. Nearness falls by the logarithm: the next town is not the next country."""
    if far:
        return kilometres / FARTHEST_KM
    return 1 - np.log1p(kilometres / NEIGHBOURHOOD_KM) / np.log1p(FARTHEST_KM / NEIGHBOURHOOD_KM)
