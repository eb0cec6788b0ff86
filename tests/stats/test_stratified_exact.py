"""The exact interval against its definition, with ties settled in whole numbers."""

import numpy as np
import pytest
from scipy.stats import binom

from helpers import error_interval, stratified_interval

# Sizes, and the first class's prior in per cent.
DESIGNS = {
    "equal": ((20, 20), 50),
    "proportional": ((32, 8), 80),
    "proportional, with weights that differ by rounding": ((21, 9), 70),
    "balanced, with a rare class": ((20, 20), 90),
    "back to front": ((4, 36), 95),
    "one example against many": ((1, 30), 37),
}


def exact(errors, sizes, percent, **options):
    priors = [percent / 100, 1 - percent / 100]
    return stratified_interval(errors, sizes, priors, method="exact", **options)


def outcomes(sizes):
    return np.moveaxis(np.indices(np.add(sizes, 1)), 0, -1)


def chances(n, rates):
    return binom.pmf(np.arange(n + 1), n, np.clip(rates, 0, 1)[:, None])


def line(overall, percent, points):
    prior = percent / 100
    start, end = max(0, (overall - 1 + prior) / prior), min(1, overall / prior)
    # Closer together near the ends, where the tails change fastest.
    first = start + (end - start) * (1 - np.cos(np.linspace(0, np.pi, points))) / 2
    return first, (overall - prior * first) / (1 - prior)


def chance_along_line(event, sizes, percent, overall, points):
    first, second = line(overall, percent, points)
    return np.sum(chances(sizes[0], first) @ event * chances(sizes[1], second), axis=1)


def as_high(errors, sizes, percent):
    weights = [percent * sizes[1], (100 - percent) * sizes[0]]
    return outcomes(sizes) @ weights >= np.dot(errors, weights)


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize(
    ("side", "confidence"), [("two-sided", 0.95), ("upper", 0.9), ("lower", 0.99)]
)
def test_coverage_is_at_least_nominal_on_a_fine_grid(design, side, confidence):
    sizes, percent = DESIGNS[design]
    low, high = exact(outcomes(sizes), sizes, percent, side=side, confidence=confidence)
    near_edge = np.array([1e-6, 1e-4, 1e-3, 3e-3])
    grid = np.r_[np.linspace(0, 1, 201), near_edge, 1 - near_edge]
    second_chances, lowest = chances(sizes[1], grid), 1
    for first, first_chances in zip(grid, chances(sizes[0], grid), strict=True):
        truth = ((percent * first + (100 - percent) * grid) / 100)[:, None, None]
        covered = (low <= truth) & (truth <= high)
        lowest = min(lowest, np.sum(first_chances @ covered * second_chances, axis=1).min())
    assert lowest >= confidence
    # An interval from 0 to 1 would pass that too, so it must nearly use up one tail.
    assert 1 - lowest > 0.9 * (1 - confidence) / (2 if side == "two-sided" else 1)


@pytest.mark.parametrize("design", DESIGNS)
def test_coverage_holds_just_outside_each_limit(design):
    """That is where coverage is lowest, and a grid steps over it."""
    sizes, percent = DESIGNS[design]
    low = exact(outcomes(sizes), sizes, percent, side="lower").low
    for limit in np.unique(low)[1:]:
        missed = chance_along_line(low >= limit, sizes, percent, limit - 1e-12, 201)
        assert missed.max() <= 0.05


def test_the_largest_tail_at_the_limit_is_the_allowed_tail():
    """Above it would be a missed summit, and below it a needlessly wide interval."""
    rng = np.random.default_rng(0)
    for _ in range(60):
        sizes, percent = np.round(10 ** rng.uniform(0, 2, 2)).astype(int), rng.integers(1, 100)
        errors, tail = rng.integers([0, 1], sizes + 1), rng.choice([0.7, 0.1, 0.025, 1e-4])
        low = exact(errors, sizes, percent, side="lower", confidence=1 - tail).low
        tails = chance_along_line(as_high(errors, sizes, percent), sizes, percent, low, 2001)
        assert tail * (1 - 1e-4) <= tails.max() <= tail, (errors, sizes, percent)


def test_a_large_test_meets_the_definition():
    errors, sizes = (100, 300), (1000, 1000)
    low = exact(errors, sizes, 90).low
    tails = chance_along_line(as_high(errors, sizes, 90), sizes, 90, low, 2001)
    assert 0.02499 <= tails.max() <= 0.025


@pytest.mark.parametrize(("sizes", "percent"), [((20, 20), 50), ((21, 9), 70), ((3, 27), 10)])
def test_proportional_designs_give_clopper_and_pearson(sizes, percent):
    """Every split of one total ties, and equal class errors have the longest tails.

    The latter is Hoeffding's (1956), for a count at least one away from the mean.
    """
    totals = outcomes(sizes).sum(axis=-1)
    low = exact(outcomes(sizes), sizes, percent).low
    pooled = error_interval(totals, sum(sizes), method="exact").low
    assert np.all(low <= pooled)
    np.testing.assert_allclose(low[totals > 1], pooled[totals > 1], atol=1e-6)


@pytest.mark.parametrize("confidence", [1e-9, 1 - 1e-7, 1 - 1e-15])
@pytest.mark.parametrize("side", ["two-sided", "upper", "lower"])
def test_extreme_confidence_gives_ordered_limits(confidence, side):
    low, high = exact(outcomes((3, 4)), (3, 4), 85, confidence=confidence, side=side)
    assert np.all((low >= 0) & (low <= high) & (high <= 1))
