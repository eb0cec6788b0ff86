"""How often an interval holds the true error, computed and not simulated."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.stats import checks
from helpers.stats.checks import Floats
from helpers.stats.critical_values import z_from_tail
from helpers.stats.intervals import METHODS, limits, lower_limit, upper_limit
from helpers.stats.results import Numbers, plain


def exact_coverage(
    p: ArrayLike,
    n: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "wilson",
) -> Numbers:
    """The probability that `error_interval` holds the true error `p`, with `n` test examples.

    It is the sum of the binomial P(r) over the counts r whose interval holds p (Brown, Cai and
    DasGupta 2001). Both limits rise with r, so those counts form one run, and two values of the
    binomial's tail give the sum. Arrays broadcast.

    >>> round(exact_coverage(0.3, 40, method="normal"), 4)
    0.9299
    """
    truth, size = checks.broadcast(p=checks.fractions("p", p), n=checks.counts("n", n, least=1))
    tail = checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    start, stop = covering_run(truth.ravel(), size.ravel(), tail, side, method)
    coverage = at_least(start, size.ravel(), truth.ravel())
    coverage -= at_least(stop, size.ravel(), truth.ravel())
    return plain(coverage.reshape(truth.shape))


def at_least(r: Numbers, n: Numbers, p: Numbers) -> Floats:
    """The probability of r or more errors in n."""
    return np.select([r <= 0, r > n], [1.0, 0.0], special.betainc(r, n - r + 1, p))


def covering_run(
    p: Floats, n: Floats, tail: float, side: str, method: str
) -> tuple[Floats, Floats]:
    """The counts whose interval holds p are those with start <= r < stop."""
    if p.size and n.min() == n.max() < p.size:
        # There are fewer counts than values of p, so list every count's interval.
        low, high = limits(np.arange(n[0] + 1), n[0], tail, side, method)
        first, past_last = np.searchsorted(high, p), np.searchsorted(low, p, side="right")
        return first.astype(float), past_last.astype(float)
    reach = z_from_tail(tail) * np.sqrt(n * p * (1 - p))
    start, stop = np.zeros_like(n), n + 1
    if side != "lower":
        start = _first_count(
            lambda r, i: upper_limit(r, n[i], tail, method) >= p[i], n * p - reach, n
        )
    if side != "upper":
        stop = _first_count(
            lambda r, i: lower_limit(r, n[i], tail, method) > p[i], n * p + reach, n
        )
    return start, stop


def _first_count(holds: Callable[[Floats, Any], Any], guess: Floats, n: Floats) -> Floats:
    """For each case i, the least r at which `holds(r, i)`, or n + 1 if there is none.

    The normal approximation guesses within a few counts, so walking beats bisection.
    """
    r = np.clip(np.ceil(guess), 0, n)
    at_guess = holds(r, slice(None))
    falling, rising = np.flatnonzero(at_guess), np.flatnonzero(~at_guess)
    while (falling := falling[r[falling] > 0]).size:
        falling = falling[holds(r[falling] - 1, falling)]
        r[falling] -= 1
    while rising.size:
        r[rising] += 1
        rising = rising[r[rising] <= n[rising]]
        rising = rising[~holds(r[rising], rising)]
    return r
