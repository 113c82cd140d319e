"""The map of relation types: a bubble for each, as large as it is common, and near those that are used alike."""

from dataclasses import dataclass
from textwrap import wrap

import numpy as np

from relstore.arrays import Floats
from relstore.store.queries import Row

WIDTH, HEIGHT = 1100, 520
SHOWN = 48
FILLED = 0.52  # the share of the map that the bubbles cover
_GAP = 5


@dataclass(frozen=True)
class Bubble:
    type: Row
    x: float
    y: float
    radius: float
    font_size: float
    lines: list[str]


def place(types: list[Row]) -> list[Bubble]:
    """The types come largest first."""
    if not (types := types[:SHOWN]):
        return []
    sizes = np.array([found["size"] for found in types]) ** 0.5
    radii = 1 + 1.9 * sizes / sizes.max()
    radii *= min(np.sqrt(FILLED * WIDTH * HEIGHT / (np.pi * (radii**2).sum())), 110 / radii.max())
    centres = _packed(_plane([found["centroid"] for found in types]), radii)
    return [_labelled(*bubble) for bubble in zip(types, *centres.round(1).T, radii.round(1), strict=True)]


def _plane(centroids: list[list[float] | None]) -> Floats:
    """The centroids' ranks along their first two principal axes, from 0 to 1. A type that a user made has none."""
    size = max(2, *(len(centroid or ()) for centroid in centroids))
    points = np.array([centroid or np.zeros(size) for centroid in centroids])
    points -= points.mean(axis=0)
    axes = np.linalg.eigh(points.T @ points)[1][:, :-3:-1]
    return ((points @ axes).argsort(axis=0, kind="stable").argsort(axis=0) + 0.5) / len(points)


def _packed(plane: Floats, radii: Floats) -> Floats:
    """Push overlapping bubbles apart, small ones farther, and keep all inside the map."""
    corner = np.array([WIDTH, HEIGHT])
    centres, apart = plane * corner, radii[:, None] + radii + _GAP
    gives = radii**2 / (radii[:, None] ** 2 + radii**2)
    for _ in range(120):
        offsets = centres[:, None] - centres
        distances = np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-6)
        push = np.maximum(apart - distances, 0) * gives / distances
        centres = np.clip(centres + (push[..., None] * offsets).sum(axis=1), radii[:, None], corner - radii[:, None])
    return centres


def _labelled(found: Row, x: float, y: float, radius: float) -> Bubble:
    lines = wrap(found["name"], 12, max_lines=3, placeholder="…")
    size = min(radius / 3.3, 3.1 * radius / max(map(len, lines), default=1), 22)
    return Bubble(found, x, y, radius, round(size, 1), lines)
