"""Two Gaussian classes in the plane, split by a line: a true error with a closed form."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

from helpers.stats.checks import Floats
from helpers.stats.results import Numbers

# The classes are equally likely, with unit variance, and centred at (-CENTRE, 0) and (CENTRE, 0).
# This distance gives the best line the true error of the course's running example, 0.30.
CENTRE = 0.524


def draw_examples(n: int, rng: np.random.Generator) -> tuple[Floats, NDArray[np.bool_]]:
    """n points, and whether each belongs to the right-hand class."""
    is_right = rng.random(n) < 0.5
    points = rng.standard_normal((n, 2))
    points[:, 0] += np.where(is_right, CENTRE, -CENTRE)
    return points, is_right


def direction(tilt: float) -> Floats:
    """The unit vector across a line that is tilted by so many degrees from the vertical."""
    return np.array([np.cos(np.radians(tilt)), np.sin(np.radians(tilt))])


def true_error(position: Numbers, tilt: float) -> Numbers:
    """The error of answering "right-hand class" where x · direction > position."""
    centre = CENTRE * direction(tilt)[0]
    return (special.ndtr(position - centre) + special.ndtr(-position - centre)) / 2
