import itertools

import numpy as np
import pytest
from scipy.stats import binom

from helpers import neyman_allocation, proportional_allocation, random_variance, stratified_variance

RATES, PRIORS = np.array([0.05, 0.6]), np.array([0.8, 0.2])


def test_variances_by_enumeration():
    sizes = np.array([8, 32])
    counts = np.array(list(np.ndindex(9, 33)))
    chances = binom.pmf(counts, sizes, RATES).prod(axis=1)
    spread = chances @ (counts / sizes @ PRIORS - 0.16) ** 2
    assert stratified_variance(RATES, sizes, PRIORS) == pytest.approx(spread)
    assert random_variance(RATES, 40, PRIORS) == pytest.approx(binom.var(40, 0.16) / 40**2)


def test_proportional_allocation_gains_the_spread_between_classes():
    rng = np.random.default_rng(0)
    for classes in range(1, 8):
        rates, priors = rng.random(classes), rng.dirichlet([1] * classes)
        gain = random_variance(rates, 40, priors) - stratified_variance(rates, 40 * priors, priors)
        assert gain == pytest.approx(priors @ (rates - priors @ rates) ** 2 / 40)


def every_split(n, classes):
    cuts = itertools.combinations(range(1, n), classes - 1)
    return np.array([np.diff([0, *cut, n]) for cut in cuts])


@pytest.mark.parametrize("classes", [1, 2, 3, 4])
def test_allocations_are_the_best_of_all_splits(classes):
    rng = np.random.default_rng(classes)
    for _ in range(40):
        n, priors = rng.integers(classes, 20), rng.dirichlet([0.6] * classes)
        rates, splits = rng.choice([0, 0.01, 0.1, 0.3, 0.5, 1], classes), every_split(n, classes)
        neyman, proportional = (
            neyman_allocation(rates, n, priors),
            proportional_allocation(n, priors),
        )
        assert sum(neyman) == sum(proportional) == n
        least = np.min((1 / splits) @ (priors**2 * rates * (1 - rates)))
        assert stratified_variance(rates, neyman, priors) == pytest.approx(least)
        # Webster's rounding has the least chi-squared distance from the exact shares.
        distances = np.sum((np.vstack([proportional, splits]) - n * priors) ** 2 / priors, axis=1)
        assert distances[0] == pytest.approx(distances[1:].min())


@pytest.mark.parametrize(
    ("n", "priors", "expected"),
    [
        (100, [0.07, 0.29, 0.64], (7, 29, 64)),
        (40, [0.333] * 3, (14, 13, 13)),
        (10, [0.999, 0, 0.001], (9, 0, 1)),
        (10**9, [0.8, 0.2], (8 * 10**8, 2 * 10**8)),
    ],
)
def test_proportional_examples(n, priors, expected):
    assert proportional_allocation(n, priors) == expected


def test_a_class_with_prior_0_is_ignored():
    assert neyman_allocation([0.05, 0.5, 0.6], 40, [0.8, 0, 0.2]) == (26, 0, 14)
    assert stratified_variance([0.05, 0.5, 0.6], [32, 0, 8], [0.8, 0, 0.2]) == pytest.approx(
        0.00215
    )


def test_neyman_without_any_variance_is_proportional():
    assert neyman_allocation([0, 1], 40, PRIORS) == (32, 8)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (proportional_allocation, (1, PRIORS), "n must be at least 2, one example a class"),
        (proportional_allocation, (40.5, PRIORS), "n must be a count"),
        (proportional_allocation, (40, [0.5, 0.6]), "add up to 1.1"),
        (neyman_allocation, ([5, 60], 40, PRIORS), "class_errors must be a fraction"),
        (neyman_allocation, ([0.1], 40, PRIORS), "class_errors has length 1"),
        (random_variance, (RATES, [20, 20], PRIORS), "n must be one number"),
        (stratified_variance, (RATES, [40, 0], PRIORS), "prior 0.2 has no examples"),
        (stratified_variance, (RATES, [41, -1], PRIORS), "sizes must be at least 0"),
    ],
)
def test_bad_input_names_its_cause(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)
