"""Two classifiers on one test set: of n examples, only A gets `a` wrong, and only B gets `b`."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.stats import checks
from helpers.stats.critical_values import z_from_tail
from helpers.stats.differences import as_interval
from helpers.stats.results import Interval, Numbers, plain
from helpers.stats.significance import Significance

_FEW_DISAGREEMENTS = 25
_HALVINGS = 60  # of a range of 2, which leaves less than a float can show


def tango(a: Numbers, b: Numbers, n: Numbers, tail: float) -> Numbers:
    """The difference that lies z of its own standard deviations below (a - b)/n (Tango 1998)."""
    z, estimate = z_from_tail(tail), (a - b) / n
    low, high = (-1.0, estimate) if z > 0 else (estimate, 1.0)
    for _ in range(_HALVINGS):
        d = (low + high) / 2
        variance = np.maximum(_likeliest_disagreement(a / n, b / n, d) - d**2, 0) / n
        too_low = estimate - d > z * np.sqrt(variance)
        low, high = np.where(too_low, d, low), np.where(too_low, high, d)
    return low


def _likeliest_disagreement(share_a: Numbers, share_b: Numbers, d: Numbers) -> Numbers:
    """The maximum-likelihood chance that exactly one errs, if the true difference is d."""
    seen, gap = share_a + share_b, share_a - share_b
    # A root of a quadratic. As a sum of squares, its discriminant cannot round to below zero.
    discriminant = ((2 - seen) * d - gap) ** 2 + 4 * share_a * share_b * (1 - d**2)
    return (seen + gap * d + np.sqrt(discriminant)) / 2


def normal(a: Numbers, b: Numbers, n: Numbers, tail: float) -> Numbers:
    """(a - b)/n less z estimated standard deviations, √(a + b - (a - b)²/n)/n."""
    variance = np.maximum(a + b - (a - b) ** 2 / n, 0)
    return (a - b - z_from_tail(tail) * np.sqrt(variance)) / n


METHODS = {"tango": tango, "normal": normal}


def paired_difference_interval(
    only_a_wrong: ArrayLike,
    only_b_wrong: ArrayLike,
    n: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "tango",
) -> Interval:
    """A confidence interval for A's true error minus B's, from one test set of `n` examples.

    `count_disagreements` gives the first two arguments. `method` is "tango" or "normal"; their
    formulas and sources head this file. Arrays broadcast.

    >>> paired_difference_interval(25, 5, 1000)
    A's error minus B's: 0.020, 95% interval 0.010 to 0.032 (Tango).
    """
    a, b, size = checks.broadcast(
        only_a_wrong=checks.counts("only_a_wrong", only_a_wrong),
        only_b_wrong=checks.counts("only_b_wrong", only_b_wrong),
        n=checks.counts("n", n, least=1),
    )
    checks.require(
        a + b <= size,
        a + b,
        "only_a_wrong + only_b_wrong ({}) is more than n. Count the examples that one classifier "
        "gets wrong and the other right, and give the size of the whole test set as n.",
    )
    tail = checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    low, high = METHODS[method](a, b, size, tail), -METHODS[method](b, a, size, tail)
    cautions = []
    if method == "normal":
        if np.any((a + b == 0) | (abs(a - b) == size)):
            cautions.append('with these counts the interval has no width; use method="tango".')
        cautions += _too_few(a + b, instead="tango")
    return as_interval((a - b) / size, low, high, confidence, side, method, tuple(cautions))


def mcnemar_test(
    only_a_wrong: ArrayLike, only_b_wrong: ArrayLike, *, method: str = "exact"
) -> Significance:
    """McNemar's (1947) two-sided test that two classifiers have the same true error.

    If they do, each disagreement is a toss of a fair coin. "exact" doubles the binomial tail of
    the smaller count, which is its statistic. "chi2" refers (a - b)²/(a + b) to the chi-squared
    distribution with one degree of freedom, with no continuity correction. Arrays broadcast.

    >>> mcnemar_test(12, 4)
    p = 0.0768 (McNemar, exact).
    >>> mcnemar_test(25, 5, method="chi2")
    chi-squared = 13.33, p = 0.000261 (McNemar, chi2).
    """
    a, b = checks.broadcast(
        only_a_wrong=checks.counts("only_a_wrong", only_a_wrong),
        only_b_wrong=checks.counts("only_b_wrong", only_b_wrong),
    )
    checks.choice("method", method, ("exact", "chi2"))
    name = f"McNemar, {method}"
    if method == "chi2":
        statistic = (a - b) ** 2 / np.maximum(a + b, 1)
        pvalue, cautions = special.chdtrc(1, statistic), tuple(_too_few(a + b, instead="exact"))
        return Significance(
            plain(statistic), plain(pvalue), name, cautions=cautions, _symbol="chi-squared"
        )
    fewer, more = np.minimum(a, b), np.maximum(a, b)
    at_most_fewer = special.betainc(np.maximum(more, 1), fewer + 1, 0.5)
    # With counts this close the two tails meet, and hold all of the probability.
    pvalue = np.where(more - fewer <= 1, 1, 2 * at_most_fewer)
    return Significance(plain(fewer), plain(pvalue), name)


def _too_few(disagreements: Numbers, instead: str) -> list[str]:
    caution = f"the approximation asks for at least {_FEW_DISAGREEMENTS} disagreements"
    broken = np.any(disagreements < _FEW_DISAGREEMENTS)
    return [f'{caution}; use method="{instead}".'] if broken else []
