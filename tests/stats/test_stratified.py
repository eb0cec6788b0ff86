import re

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import xlogy
from scipy.stats import norm
from statsmodels.stats.proportion import proportion_confint

from helpers import error_interval, stratified_interval

FOR_ONE_CLASS = {"score": "wilson", "normal": "normal", "exact": "exact"}
every_method = pytest.mark.parametrize("method", FOR_ONE_CLASS)
every_side = pytest.mark.parametrize("side", ["two-sided", "upper", "lower"])


def random_test(rng, classes):
    sizes = rng.integers(1, 60, classes)
    errors = rng.binomial(sizes, rng.beta(0.5, 0.8, classes))
    return errors, sizes, rng.dirichlet([2] * classes)


@pytest.mark.parametrize(
    ("sizes", "priors", "method", "expected"),
    [
        ((20, 20), (0.5, 0.5), "score", (0.0709, 0.2887)),
        ((32, 8), (0.8, 0.2), "score", (0.0740, 0.2737)),
        ((20, 20), (0.9, 0.1), "exact", (0.0289, 0.2944)),
        # 0.11 ± 1.96 √(0.81 × 0.09/20 + 0.01 × 0.16/20), clipped at 0
        ((20, 20), (0.9, 0.1), "normal", (0, 0.2296)),
    ],
)
def test_worked_examples(sizes, priors, method, expected):
    interval = stratified_interval((2, 4), sizes, priors, method=method)
    assert tuple(interval) == pytest.approx(expected, abs=5e-5)


@every_method
@every_side
@pytest.mark.parametrize("confidence", [0.3, 0.95])
def test_one_class_is_error_interval(method, side, confidence):
    options, r = {"side": side, "confidence": confidence}, np.arange(41)
    ours = stratified_interval(r[:, None], [40], [1], method=method, **options)
    theirs = error_interval(r, 40, method=FOR_ONE_CLASS[method], **options)
    np.testing.assert_array_equal(tuple(ours), tuple(theirs))


@every_method
@every_side
def test_a_vanishing_second_class_tends_to_error_interval(method, side):
    """Unlike one class alone, this goes through the general formulas."""
    for r in (0, 1, 12, 40):
        ours = stratified_interval([r, 2], [40, 5], [1 - 1e-14, 1e-14], method=method, side=side)
        theirs = error_interval(r, 40, method=FOR_ONE_CLASS[method], side=side)
        assert tuple(ours) == pytest.approx(tuple(theirs), abs=1e-6)


@pytest.mark.parametrize(("method", "theirs"), [("score", "wilson"), ("normal", "normal")])
def test_identical_classes_pool(method, theirs):
    interval = stratified_interval([3] * 1000, [50] * 1000, [0.001] * 1000, method=method)
    assert tuple(interval) == pytest.approx(proportion_confint(3000, 50_000, method=theirs))


def likeliest_class_errors(errors, sizes, priors, overall):
    def loss(rates):
        return -np.sum(xlogy(errors, rates) + xlogy(sizes - errors, 1 - rates)) / sizes.sum()

    fit = minimize(
        loss,
        np.full(len(sizes), overall),
        jac=lambda rates: ((sizes - errors) / (1 - rates) - errors / rates) / sizes.sum(),
        method="SLSQP",
        bounds=[(1e-10, 1 - 1e-10)] * len(sizes),
        constraints={"type": "eq", "fun": lambda rates: priors @ rates - overall},
        options={"ftol": 1e-13, "maxiter": 500},
    )
    return fit.x


@pytest.mark.filterwarnings("ignore:Values in x were outside bounds")
@pytest.mark.parametrize("classes", [2, 3, 6])
@pytest.mark.parametrize("confidence", [0.8, 0.95, 0.999])
def test_score_limits_lie_z_deviations_away_by_a_general_optimiser(classes, confidence):
    rng, z = np.random.default_rng(classes), norm.isf((1 - confidence) / 2)
    for _ in range(12):
        errors, sizes, priors = random_test(rng, classes)
        interval = stratified_interval(errors, sizes, priors, confidence=confidence)
        for limit, expected, is_free in (
            (interval.low, z, errors.any()),
            (interval.high, -z, (errors < sizes).any()),
        ):
            if is_free:
                rates = likeliest_class_errors(errors, sizes, priors, limit)
                deviation = np.sqrt(np.sum(priors**2 * rates * (1 - rates) / sizes))
                assert (interval.estimate - limit) / deviation == pytest.approx(expected, rel=1e-4)


@every_method
def test_symmetries_and_nesting(method):
    rng = np.random.default_rng(0)
    for _ in range(8):
        errors, sizes, priors = random_test(rng, 2 if method == "exact" else 5)

        def interval(r=errors, n=sizes, p=priors, **options):
            return stratified_interval(r, n, p, method=method, **options)

        low, high = interval()
        assert 0 <= low <= interval().estimate <= high <= 1
        assert tuple(interval(errors[::-1], sizes[::-1], priors[::-1])) == pytest.approx(
            (low, high), abs=1e-6
        )
        assert tuple(interval(sizes - errors)) == pytest.approx((1 - high, 1 - low))
        assert tuple(interval(side="upper", confidence=0.975)) == pytest.approx((0, high))
        assert tuple(interval(side="lower", confidence=0.975)) == pytest.approx((low, 1))
        wider = interval(confidence=0.99)
        assert wider.low <= low
        assert wider.high >= high


@pytest.mark.parametrize("method", ["score", "normal"])
def test_a_bound_crosses_the_estimate_at_half_confidence(method):
    def bound(side, confidence):
        options = {"side": side, "confidence": confidence, "method": method}
        return stratified_interval([5, 9], [30, 20], [0.7, 0.3], **options)

    assert bound("lower", 0.5).low == pytest.approx(bound("lower", 0.5).estimate)
    assert bound("lower", 0.2).low == pytest.approx(bound("upper", 0.8).high)


@every_method
def test_the_boundaries_are_exactly_0_and_1(method):
    sizes, priors = ([7, 38], [0.3, 0.7]) if method == "exact" else ([7] * 10, [0.1] * 10)
    none = stratified_interval([0] * len(sizes), sizes, priors, method=method)
    every = stratified_interval(sizes, sizes, priors, method=method)
    assert (none.estimate, none.low, every.estimate, every.high) == (0, 0, 1, 1)


@every_method
def test_many_tests_at_once_equal_one_at_a_time(method):
    errors = np.random.default_rng(1).integers(0, 6, (2, 3, 2))
    together = stratified_interval(errors, [5, 9], [0.75, 0.25], method=method)
    for index in np.ndindex(2, 3):
        alone = stratified_interval(errors[index], [5, 9], [0.75, 0.25], method=method)
        found = together.estimate[index], together.low[index], together.high[index]
        assert found == pytest.approx((alone.estimate, *alone))
    assert stratified_interval(errors[:0], [5, 9], [0.75, 0.25], method=method).low.shape == (0, 3)


@every_method
def test_a_class_with_prior_0_is_ignored(method):
    padded = stratified_interval([2, 0, 4, 3], [20, 0, 20, 3], [0.9, 0, 0.1, 0], method=method)
    assert padded == stratified_interval([2, 4], [20, 20], [0.9, 0.1], method=method)


@pytest.mark.parametrize("priors", [[0.333] * 3, [0.167] * 6, [0.143] * 7])
def test_rounded_priors_are_rescaled(priors):
    assert stratified_interval([3] * len(priors), [10] * len(priors), priors).estimate == (
        pytest.approx(0.3)
    )


def test_pandas_columns_work_only_in_one_order():
    rows = pd.DataFrame({"label": list("abbb"), "wrong": [1, 0, 0, 1]})
    errors, sizes = rows.groupby("label").wrong.sum(), rows.label.value_counts()
    with pytest.raises(ValueError, match="errors and sizes list the classes in different orders"):
        stratified_interval(errors, sizes, [0.5, 0.5])
    assert stratified_interval(errors, sizes.sort_index(), [0.5, 0.5]).estimate == pytest.approx(
        2 / 3
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"priors": [1.2, -0.2]}, "priors must be a fraction from 0 to 1, but got 1.2"),
        ({"priors": [-0.2, 0.2]}, "priors must be a fraction from 0 to 1, but got -0.2"),
        ({"priors": [80, 20]}, "For 30%, write 0.3"),
        ({"priors": [0.8, 0.19]}, "add up to 1, but add up to 0.99"),
        ({"priors": []}, "add up to 1, but add up to 0"),
        ({"priors": [0.5, np.nan]}, "priors is missing"),
        ({"priors": [[0.5, 0.5]]}, "priors must be one number a class"),
        ({"priors": {"a": 0.5, "b": 0.5}}, "priors must be a number or numbers"),
        ({"errors": [1, 2, 3]}, "errors has length 3, but priors has length 2"),
        ({"sizes": 40}, "sizes has length 1, but priors has length 2"),
        ({"sizes": [[20, 20]] * 2}, "sizes must be one number a class"),
        ({"errors": [2, 0], "sizes": [20, 0]}, "prior 0.2 has no examples"),
        ({"errors": [2, 21]}, r"errors \(21\) is more than that class's size"),
        ({"errors": [2, -1]}, "errors must be at least 0"),
        ({"errors": [0.1, 0.2]}, "If that is a rate"),
        ({"confidence": 95}, "For 95%, write 0.95"),
        ({"side": "left"}, "side must be one of"),
        ({"method": "wilson"}, '"score", "normal", "exact"'),
        (
            {"method": "exact", "sizes": [20_000, 4]},
            "at most 20,000 examples in all, but got 20,004",
        ),
        (
            {"method": "exact", "errors": [1] * 3, "sizes": [9] * 3, "priors": [0.333] * 3},
            "at most two classes, but 3",
        ),
    ],
)
def test_bad_input_names_its_cause(changes, message):
    with pytest.raises(ValueError, match=message):
        stratified_interval(
            **{"errors": [2, 4], "sizes": [20, 20], "priors": [0.8, 0.2], **changes}
        )


@pytest.mark.parametrize(
    ("errors", "sizes", "priors", "method", "expected"),
    [
        ([2, 3], [10, 10], [0.5, 0.5], "score", []),
        ([4, 4], [20, 9], [0.5, 0.5], "score", ['fewer than 10 examples.*use method="exact"']),
        ([2] * 10, [4] * 10, [0.1] * 10, "score", ["fewer than 10 examples.*test more"]),
        ([2, 2], [50, 50], [0.5, 0.5], "score", ["few errors"]),
        ([0, 0], [50, 50], [0.5, 0.5], "score", ["few errors"]),
        ([1, 10], [50, 50], [0.95, 0.05], "score", ["few errors"]),
        ([49, 48], [50, 50], [0.5, 0.5], "score", ["few right answers"]),
        ([[1, 1], [9, 9]], [50, 50], [0.5, 0.5], "score", ["for some of these counts"]),
        ([10, 10], [30, 30], [0.5, 0.5], "normal", []),
        ([10, 10], [30, 29], [0.5, 0.5], "normal", ["fewer than 30 examples"]),
        ([0, 10], [50, 50], [0.5, 0.5], "normal", ['adds nothing.*"score" or "exact"']),
        ([2, 9, 9], [50] * 3, [0.333] * 3, "normal", [r'below 5.*"score"\.$']),
        ([0, 1], [2, 2], [0.5, 0.5], "exact", []),
    ],
)
def test_cautions(errors, sizes, priors, method, expected):
    cautions = stratified_interval(errors, sizes, priors, method=method).cautions
    for caution, pattern in zip(cautions, expected, strict=True):
        assert re.search(pattern, caution)
