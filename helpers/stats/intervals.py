"""Confidence intervals for a true error, from r errors in n examples.

Each method is written once, as its lower limit, which may miss with probability `tail`.
The upper limit is its mirror image: one minus the lower limit for the n - r right answers.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.stats import checks
from helpers.stats.checks import Floats
from helpers.stats.critical_values import z_from_tail
from helpers.stats.results import Interval, Numbers, plain


def wilson(r: Numbers, n: Numbers, tail: float) -> Numbers:
    """The p that lies z of its own standard deviations below r/n (Wilson 1927)."""
    z = z_from_tail(tail)
    return (r + z**2 / 2 - z * np.sqrt(r * (n - r) / n + z**2 / 4)) / (n + z**2)


def normal(r: Numbers, n: Numbers, tail: float) -> Numbers:
    """The textbook's: r/n less z estimated standard deviations (Mitchell 1997, chapter 5)."""
    rate = r / n
    return rate - z_from_tail(tail) * np.sqrt(rate * (1 - rate) / n)


def agresti_coull(r: Numbers, n: Numbers, tail: float) -> Numbers:
    """The textbook's, after adding z²/2 errors and z²/2 right answers (Agresti and Coull 1998)."""
    z = z_from_tail(tail)
    return normal(r + z**2 / 2, n + z**2, tail)


def jeffreys(r: Numbers, n: Numbers, tail: float) -> Numbers:
    """A quantile of the posterior Beta(r + ½, n - r + ½) (Brown, Cai and DasGupta 2001)."""
    return special.betaincinv(r + 0.5, n - r + 0.5, tail)


def exact(r: Numbers, n: Numbers, tail: float) -> Numbers:
    """The p under which r or more errors have probability `tail` (Clopper and Pearson 1934)."""
    return special.betaincinv(r, n - r + 1, tail)


METHODS = {
    "wilson": wilson,
    "normal": normal,
    "agresti-coull": agresti_coull,
    "jeffreys": jeffreys,
    "exact": exact,
}


def lower_limit(r: Numbers, n: Numbers, tail: float, method: str) -> Floats:
    return np.where(r == 0, 0.0, np.clip(METHODS[method](r, n, tail), 0, 1))


def upper_limit(r: Numbers, n: Numbers, tail: float, method: str) -> Floats:
    return 1 - lower_limit(n - r, n, tail, method)


def limits(r: Numbers, n: Numbers, tail: float, side: str, method: str) -> tuple[Floats, Floats]:
    """Both limits, for arguments already checked. r need not be whole."""
    shape = np.broadcast(r, n).shape
    low = np.zeros(shape) if side == "upper" else lower_limit(r, n, tail, method)
    high = np.ones(shape) if side == "lower" else upper_limit(r, n, tail, method)
    return low, high


def error_interval(
    errors: ArrayLike,
    n: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "wilson",
) -> Interval:
    """A confidence interval for the true error, from `errors` mistakes on `n` test examples.

    The examples must be drawn independently of each other and of the classifier. `side` is
    "two-sided", or the bound that you want: "upper" or "lower". `method` is "wilson", "normal"
    (the textbook's r/n ± z √((r/n)(1 - r/n)/n)), "agresti-coull", "jeffreys" or "exact"; their
    formulas and sources head this file. Arrays broadcast.

    >>> error_interval(12, 40, method="normal")
    Error 0.300, 95% interval 0.158 to 0.442 (normal).
    >>> error_interval(0, 40, side="upper", method="exact")
    Error 0.000, 95% upper bound 0.072 (exact).
    """
    r, size = checks.errors_in(errors, n)
    tail = checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    low, high = limits(r, size, tail, side, method)
    cautions = normal_cautions(r, size) if method == "normal" else ()
    return Interval(
        plain(r / size), plain(low), plain(high), float(confidence), side, method, cautions
    )


def normal_cautions(r: Numbers, n: Numbers) -> tuple[str, ...]:
    """Which of the textbook's rules of thumb the counts break."""
    variance = r * (n - r) / n
    broken = [
        (variance == 0, "with no errors, or only errors, the normal interval has no width"),
        (n < 30, "the normal approximation asks for at least 30 examples"),
        ((variance > 0) & (variance < 5), "n × error × (1 - error) is below 5"),
    ]
    where = "for some of these counts, " if np.ndim(variance) else ""
    return tuple(
        f'{where}{fault}; use method="wilson" or "exact".'
        for found, fault in broken
        if np.any(found)
    )
