"""Marks that several plots share, each drawn as one artist so that a widget stays quick."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike


def bars(ax: Axes, x: ArrayLike, heights: ArrayLike, width: float, **look: Any) -> None:
    left, top = np.asarray(x) - width / 2, np.asarray(heights, dtype=float)
    corners_x = np.stack([left, left, left + width, left + width], axis=1)
    corners_y = np.stack([0 * top, top, top, 0 * top], axis=1)
    outline = Path.make_compound_path_from_polys(np.stack([corners_x, corners_y], axis=2))
    ax.add_artist(PathPatch(outline, **{"linewidth": 0, **look}))


def spans(ax: Axes, y: ArrayLike, low: ArrayLike, high: ArrayLike, **look: Any) -> None:
    """A horizontal line from low to high at each y."""
    y, low, high = np.broadcast_arrays(y, low, high)
    gap = np.full(y.shape, np.nan)
    xs, ys = np.stack([low, high, gap], axis=-1), np.stack([y, y, gap], axis=-1)
    ax.plot(xs.ravel(), ys.ravel(), **{"solid_capstyle": "butt", **look})


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
