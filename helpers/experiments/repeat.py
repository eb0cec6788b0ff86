"""Test the same classifier again and again, and see how often the interval holds the truth."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from helpers.stats import checks
from helpers.stats.intervals import METHODS, error_interval
from helpers.stats.results import Interval, method_name, percent

MAX_REPEATS = 10_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Experiments:
    """Repeated experiments: each one's count of errors, its interval, and whether that held p."""

    p: float
    n: int
    errors: NDArray[np.int64]
    interval: Interval
    covered: NDArray[np.bool_]

    @property
    def coverage(self) -> float:
        """The share of the intervals that hold the true error."""
        return float(np.count_nonzero(self.covered) / len(self.covered))

    def __repr__(self) -> str:
        repeats, interval = len(self.errors), self.interval
        standard_error = math.sqrt(self.coverage * (1 - self.coverage) / repeats)
        share = ".1%" if standard_error >= 0.001 else ".2%"
        return (
            f"{self.covered.sum():,} of {repeats:,} {percent(interval.confidence)} intervals "
            f"({method_name(interval.method)}, n = {self.n:,}) hold the true error {self.p:.3g}: "
            f"coverage {self.coverage:{share}}, standard error {standard_error:{share}}."
        )


def judge(
    errors: NDArray[np.int64],
    p: float,
    n: int,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "wilson",
) -> Experiments:
    """Give each count of errors its interval, and compare that with the true error p."""
    fewest, most = errors.min(), errors.max()
    if most - fewest < len(errors):
        # Many experiments share a few counts, so each count's interval is computed once.
        counts, row = np.arange(fewest, most + 1), errors - fewest
    else:
        counts, row = errors, np.arange(len(errors))
    table = error_interval(counts, n, confidence=confidence, side=side, method=method)
    holds = (table.low <= p) & (p <= table.high)
    interval = replace(table, estimate=errors / n, low=table.low[row], high=table.high[row])
    return Experiments(p, n, errors, interval, holds[row])


def repeat_experiment(
    p: float,
    n: int = 40,
    repeats: int = 100,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "wilson",
    rng: checks.Seed = None,
) -> Experiments:
    """Draw `repeats` test sets of `n` examples for a classifier whose true error is `p`.

    The result has each test set's `.errors` and `.interval`, whether the interval `.covered` p,
    and the share that did, `.coverage`. `rng` is a seed or a NumPy Generator.

    >>> experiments = repeat_experiment(0.3, 40, 100_000, method="normal", rng=0)
    >>> round(experiments.coverage, 2)
    0.93
    """
    p = checks.fraction("p", p)
    n = checks.count("n", n, least=1)
    repeats = checks.count("repeats", repeats, least=1, most=MAX_REPEATS)
    checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    errors = checks.generator(rng).binomial(n, p, repeats)
    return judge(errors, p, n, confidence=confidence, side=side, method=method)
