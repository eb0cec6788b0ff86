"""Intervals for A's true error minus B's, when each has a test set of its own.

As in intervals.py, each method is written once, as its lower limit. The upper limit for A minus
B is the lower limit for B minus A, with its sign changed.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.stats import checks
from helpers.stats.critical_values import z_from_tail
from helpers.stats.intervals import lower_limit, upper_limit
from helpers.stats.results import Interval, Numbers, plain

_NAME = "A's error minus B's:"


def newcombe(r_a: Numbers, n_a: Numbers, r_b: Numbers, n_b: Numbers, tail: float) -> Numbers:
    """The two Wilson margins that lower the difference, added as squares (Newcombe 1998)."""
    a_lower_by = r_a / n_a - lower_limit(r_a, n_a, tail, "wilson")
    b_higher_by = upper_limit(r_b, n_b, tail, "wilson") - r_b / n_b
    return r_a / n_a - r_b / n_b - np.sign(z_from_tail(tail)) * np.hypot(a_lower_by, b_higher_by)


def normal(r_a: Numbers, n_a: Numbers, r_b: Numbers, n_b: Numbers, tail: float) -> Numbers:
    """The textbook's: the two estimated variances add (Mitchell 1997, section 5.5)."""
    a, b = r_a / n_a, r_b / n_b
    return a - b - z_from_tail(tail) * np.sqrt(a * (1 - a) / n_a + b * (1 - b) / n_b)


METHODS = {"newcombe": newcombe, "normal": normal}


def as_interval(
    estimate: Numbers,
    low: Numbers,
    high: Numbers,
    confidence: float,
    side: str,
    method: str,
    cautions: tuple[str, ...],
) -> Interval:
    """Limits for a difference of two errors, which lies between -1 and 1."""
    low = np.full(np.shape(low), -1.0) if side == "upper" else np.clip(low, -1, 1)
    high = np.ones(np.shape(high)) if side == "lower" else np.clip(high, -1, 1)
    estimate, low, high = (plain(x + 0.0) for x in (estimate, low, high))  # -0.0 becomes 0.0
    return Interval(estimate, low, high, float(confidence), side, method, cautions, _subject=_NAME)


def difference_interval(
    errors_a: ArrayLike,
    n_a: ArrayLike,
    errors_b: ArrayLike,
    n_b: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "newcombe",
) -> Interval:
    """A confidence interval for A's true error minus B's, from two independent test sets.

    If both were tested on the same examples, use `paired_difference_interval`. `method` is
    "newcombe" or "normal"; their formulas and sources head this file. Arrays broadcast.

    >>> difference_interval(30, 100, 20, 100)
    A's error minus B's: 0.100, 95% interval -0.020 to 0.217 (Newcombe).
    """
    r_a, size_a = checks.errors_in(errors_a, n_a, ("errors_a", "n_a"))
    r_b, size_b = checks.errors_in(errors_b, n_b, ("errors_b", "n_b"))
    checks.broadcast(errors_a=r_a, errors_b=r_b)
    tail = checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    low = METHODS[method](r_a, size_a, r_b, size_b, tail)
    high = -METHODS[method](r_b, size_b, r_a, size_a, tail)
    cautions = _normal_cautions(r_a, size_a, r_b, size_b) if method == "normal" else ()
    return as_interval(r_a / size_a - r_b / size_b, low, high, confidence, side, method, cautions)


def _normal_cautions(r_a: Numbers, n_a: Numbers, r_b: Numbers, n_b: Numbers) -> tuple[str, ...]:
    """Which of the textbook's rules of thumb either test set breaks."""
    variance_a, variance_b = r_a * (n_a - r_a) / n_a, r_b * (n_b - r_b) / n_b
    broken = [
        (variance_a + variance_b == 0, "with no errors, or only errors, the interval has no width"),
        (np.minimum(n_a, n_b) < 30, "the normal approximation asks for 30 examples in each set"),
        (np.minimum(variance_a, variance_b) < 5, "n × error × (1 - error) is below 5 in a set"),
    ]
    return tuple(f'{fault}; use method="newcombe".' for found, fault in broken if np.any(found))
