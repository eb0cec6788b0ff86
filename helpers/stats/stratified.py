"""Confidence intervals for Σ Pᵢεᵢ, from rᵢ errors in Nᵢ examples of each class i.

As in intervals.py, each method is written once, as its lower limit, which may miss with
probability `tail`. `r` holds a row of counts for each test, and a column for each class.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.stats import checks, intervals
from helpers.stats.checks import Floats
from helpers.stats.critical_values import z_from_tail
from helpers.stats.priors import checked_priors, require_examples
from helpers.stats.results import Interval, plain
from helpers.stats.stratified_exact import MOST_EXAMPLES, exact


def score(r: Floats, sizes: Floats, priors: Floats, tail: float) -> Floats:
    """The ε that lies z of its own standard deviations below the estimate.

    Its standard deviation is taken at the likeliest class errors that give ε (Martín Andrés,
    Álvarez Hernández and Herranz Tejedor 2011). With a Lagrange multiplier λ, those solve
    rᵢ - Nᵢεᵢ = λPᵢεᵢ(1 - εᵢ). The estimate less ε is then λ times the variance, so the limit
    is where λ(estimate - ε) = z². The left side rises with λ, and bisection finds the root.
    """
    if tail > 0.5:  # below 50% confidence, a bound lies on the far side of the estimate
        return 1 - lower_limit(sizes - r, sizes, priors, 1 - tail, "score")
    z, rates = z_from_tail(tail), r / sizes
    estimate = rates @ priors

    def overall(multiplier: Floats) -> Floats:
        c = multiplier[:, None] * (priors / sizes)
        return np.asarray(
            2 * rates / (1 + c + np.sqrt((1 - c) ** 2 + 4 * c * (1 - rates))) @ priors
        )

    below, above = z**2 / estimate, (z**2 + r.sum(axis=1)) / estimate
    for _ in range(55):
        middle = np.sqrt(below * above)
        too_far = middle * (estimate - overall(middle)) > z**2
        below, above = np.where(too_far, below, middle), np.where(too_far, middle, above)
    return overall(below)


def normal(r: Floats, sizes: Floats, priors: Floats, tail: float) -> Floats:
    """The estimate less z √(Σ Pᵢ²εᵢ(1 - εᵢ)/Nᵢ), with rᵢ/Nᵢ for εᵢ (Fukunaga 1990, section 5.2)."""
    rates = r / sizes
    variance = rates * (1 - rates) @ (priors**2 / sizes)
    return np.asarray(rates @ priors - z_from_tail(tail) * np.sqrt(variance))


METHODS = {"score": score, "normal": normal, "exact": exact}


def lower_limit(r: Floats, sizes: Floats, priors: Floats, tail: float, method: str) -> Floats:
    if len(sizes) == 1:
        plain_method = "wilson" if method == "score" else method
        return intervals.lower_limit(r[:, 0], sizes[0], tail, plain_method)
    low, erred = np.zeros(len(r)), r.any(axis=1)
    low[erred] = np.clip(METHODS[method](r[erred], sizes, priors, tail), 0, 1)
    return low


def stratified_interval(
    errors: ArrayLike,
    sizes: ArrayLike,
    priors: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    method: str = "score",
) -> Interval:
    """A confidence interval for the true error, from a test set drawn class by class.

    Class i had `errors[i]` mistakes on `sizes[i]` examples, and makes up `priors[i]` of the
    cases that the classifier will meet. The estimate is Σ Pᵢrᵢ/Nᵢ. A class with prior 0 is
    ignored. `errors` may also hold many tests of one design, with the classes on its last axis.

    `method` is "score" (Wilson's, for several classes), "normal" (the textbook's) or "exact",
    which never covers less than it promises, and takes two classes of 20,000 examples in all.

    >>> stratified_interval([2, 4], [20, 20], [0.5, 0.5])
    Error 0.150, 95% interval 0.071 to 0.289 (score).
    >>> stratified_interval([2, 4], [20, 20], [0.9, 0.1], method="exact")
    Error 0.110, 95% interval 0.029 to 0.294 (exact).
    """
    r, n, weights = _checked(errors, sizes, priors)
    tail = checks.tail(confidence, side)
    checks.choice("method", method, METHODS)
    if method == "exact" and (obstacle := _obstacle_to_exact(n)):
        raise ValueError(f'method="exact" takes {obstacle}. Use method="score".')

    shape, r = r.shape[:-1], r.reshape(-1, len(n))
    # The upper limit is one minus the lower limit for the right answers. Zeros skip a side.
    both = np.vstack([r * (side != "upper"), (n - r) * (side != "lower")])
    low, mirrored = lower_limit(both, n, weights, tail, method).reshape(2, *shape)
    # The priors may add up to a hair less than 1, and an estimate of 1 must be exactly 1.
    estimate = np.where((r == n).all(axis=1), 1, np.minimum(r / n @ weights, 1)).reshape(shape)
    where = "for some of these counts, " if shape else ""
    cautions = _cautions(r, n, weights, method, where)
    return Interval(
        plain(estimate), plain(low), plain(1 - mirrored), float(confidence), side, method, cautions
    )


def _checked(errors: ArrayLike, sizes: ArrayLike, priors: ArrayLike) -> tuple[Floats, ...]:
    weights = checked_priors(priors, errors=errors, sizes=sizes)
    r, n = np.atleast_1d(checks.counts("errors", errors), checks.counts("sizes", sizes))
    require_examples(n, weights)
    checks.require(
        r <= n,
        r,
        "errors ({}) is more than that class's size. Give the errors first, then the sizes.",
    )
    counted = weights > 0
    return r[..., counted], n[counted], weights[counted]


def _obstacle_to_exact(sizes: Floats) -> str:
    if len(sizes) > 2:
        return f"at most two classes, but {len(sizes):,} have a prior above 0"
    if len(sizes) == 2 and sizes.sum() > MOST_EXAMPLES:
        return f"at most {MOST_EXAMPLES:,} examples in all, but got {sizes.sum():,.0f}"
    return ""


def _cautions(r: Floats, sizes: Floats, priors: Floats, method: str, where: str) -> tuple[str, ...]:
    if method == "exact":
        return ()
    has_exact = not _obstacle_to_exact(sizes)
    least, faults = 30 if method == "normal" else 10, []
    if sizes.min() < least:
        faults.append(f"a class has fewer than {least} examples, so coverage may fall short")
    if method == "normal":
        remedy = 'use method="score" or "exact"' if has_exact else 'use method="score"'
        variance = r * (sizes - r) / sizes
        if np.any(variance == 0):
            faults.append(
                f"{where}a class with no errors, or only errors, adds nothing to the width"
            )
        if np.any((variance > 0) & (variance < 5)):
            faults.append(f"{where}n × error × (1 - error) is below 5 in a class")
    else:
        remedy = 'use method="exact"' if has_exact else "test more examples"
        for counts, noun in ((r, "errors"), (sizes - r, "right answers")):
            if np.any(_rests_on_few(counts, priors / sizes)):
                faults.append(
                    f"{where}the estimate rests on few {noun}, so coverage may fall short"
                )
    return tuple(f"{fault}; {remedy}." for fault in faults)


def _rests_on_few(counts: Floats, weights: Floats) -> Floats:
    """Whether the weighted counts are worth fewer than five equal ones: (Σw)² / Σw² < 5."""
    return np.asarray((counts @ weights) ** 2 <= (5 - 1e-9) * (counts @ weights**2))
