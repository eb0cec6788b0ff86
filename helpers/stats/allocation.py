"""How to share a test set among the classes, and the variance that follows."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers.stats import checks
from helpers.stats.checks import Floats
from helpers.stats.priors import checked_priors, require_examples
from helpers.stats.results import Numbers


def random_variance(class_errors: ArrayLike, n: int, priors: ArrayLike) -> float:
    """The variance ε(1 - ε)/n of the sample error of a random sample, where ε = Σ Pᵢεᵢ.

    >>> round(random_variance([0.05, 0.6], 40, [0.8, 0.2]), 5)
    0.00336
    """
    weights = checked_priors(priors, class_errors=class_errors)
    rates = np.atleast_1d(checks.fractions("class_errors", class_errors))
    return float((rates @ weights) * ((1 - rates) @ weights) / checks.count("n", n, least=1))


def stratified_variance(class_errors: ArrayLike, sizes: ArrayLike, priors: ArrayLike) -> float:
    """The variance Σ Pᵢ²εᵢ(1 - εᵢ)/Nᵢ of the stratified estimate (Fukunaga 1990, section 5.2).

    `sizes` need not be whole, so that an allocation can be judged before rounding.

    >>> round(stratified_variance([0.05, 0.6], [32, 8], [0.8, 0.2]), 5)
    0.00215
    """
    weights = checked_priors(priors, class_errors=class_errors, sizes=sizes)
    rates, n = np.atleast_1d(
        checks.fractions("class_errors", class_errors), checks.numbers("sizes", sizes)
    )
    checks.require(n >= 0, n, "sizes must be at least 0, but got {}.")
    require_examples(n, weights)
    counted = weights > 0
    return float(np.sum((weights**2 * rates * (1 - rates))[counted] / n[counted]))


def proportional_allocation(n: int, priors: ArrayLike) -> tuple[int, ...]:
    """Class sizes in proportion to the priors, in whole numbers that add up to `n`.

    Every class with a prior above 0 gets at least one example.

    >>> proportional_allocation(40, [0.8, 0.2])
    (32, 8)
    """
    weights = checked_priors(priors)
    return _share_out(n, weights, weights, lambda size: size + 0.5)


def neyman_allocation(class_errors: ArrayLike, n: int, priors: ArrayLike) -> tuple[int, ...]:
    """The whole class sizes that add up to `n` and give the least `stratified_variance`.

    Before rounding, they are in proportion to Pᵢ√(εᵢ(1 - εᵢ)) (Neyman 1934). Every class with a
    prior above 0 gets at least one example.

    >>> neyman_allocation([0.05, 0.6], 40, [0.8, 0.2])
    (26, 14)
    """
    weights = checked_priors(priors, class_errors=class_errors)
    rates = checks.fractions("class_errors", class_errors)
    claims = weights * np.sqrt(rates * (1 - rates))
    if not claims.any():  # no allocation has any variance
        return proportional_allocation(n, weights)
    # One more example lowers a class's part of the variance by claim² / (size (size + 1)).
    return _share_out(n, weights, claims, lambda size: np.sqrt(size * (size + 1)))


def _share_out(
    n: int, priors: Floats, claims: Floats, divisor: Callable[[Numbers], Numbers]
) -> tuple[int, ...]:
    """Give each next example to the class with the highest claim / divisor(its size so far)."""
    total, classes = checks.count("n", n, least=1), np.count_nonzero(priors)
    if total < classes:
        raise ValueError(f"n must be at least {classes:,}, one example a class, but got {total}.")
    # Every class is sure to reach this size, which leaves at most two examples a class to give.
    sizes = np.maximum(priors > 0, np.floor((total - classes) * claims / claims.sum()))
    priority = claims / divisor(np.maximum(sizes, 1))
    for _ in range(total - int(sizes.sum())):
        chosen = priority.argmax()
        sizes[chosen] += 1
        priority[chosen] = claims[chosen] / divisor(sizes[chosen])
    return tuple(int(size) for size in sizes)
