import numpy as np
import pytest
from scipy.stats import binom
from statsmodels.stats.proportion import confint_proportions_2indep

from helpers import difference_interval

IN_STATSMODELS = {"newcombe": "newcomb", "normal": "wald"}
every_method = pytest.mark.parametrize("method", IN_STATSMODELS)


def random_counts(seed):
    rng = np.random.default_rng(seed)
    n = np.round(10 ** rng.uniform(0, 6, (2, 200))).astype(int)
    errors = rng.binomial(n, rng.beta(0.4, 0.4, n.shape))
    return errors[0], n[0], errors[1], n[1]


@pytest.mark.parametrize(
    ("counts", "method", "expected"),
    [
        # Newcombe 1998, Statistics in Medicine 17:873, table II
        ((56, 70, 48, 80), "normal", (0.0575, 0.3425)),
        ((10, 10, 0, 20), "normal", (1, 1)),
        ((56, 70, 48, 80), "newcombe", (0.0524, 0.3339)),
        ((10, 10, 0, 20), "newcombe", (0.6791, 1)),
        ((5, 56, 0, 29), "newcombe", (-0.0381, 0.1926)),
        ((0, 10, 0, 20), "newcombe", (-0.1611, 0.2775)),
        ((10, 10, 0, 10), "newcombe", (0.6075, 1)),
        # Fagerland, Lydersen and Laake 2017, from their R package contingencytables
        ((7, 34, 1, 34), "normal", (0.0292, 0.3238)),
    ],
)
def test_published_values(counts, method, expected):
    assert tuple(difference_interval(*counts, method=method)) == pytest.approx(expected, abs=1e-4)


@every_method
@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
def test_agrees_with_statsmodels(method, confidence):
    counts = random_counts(0)
    theirs = confint_proportions_2indep(
        *counts, method=IN_STATSMODELS[method], alpha=1 - confidence
    )
    ours = difference_interval(*counts, confidence=confidence, method=method)
    np.testing.assert_allclose(tuple(ours), np.clip(theirs, -1, 1), atol=1e-9)


@every_method
def test_a_bound_is_one_end_of_a_wider_interval(method):
    counts = random_counts(1)
    low, high = difference_interval(*counts, confidence=0.9, method=method)
    upper = difference_interval(*counts, side="upper", method=method)
    lower = difference_interval(*counts, side="lower", method=method)
    np.testing.assert_allclose([lower.low, upper.high], [low, high], atol=1e-12)
    assert np.all(upper.low == -1)
    assert np.all(lower.high == 1)


@every_method
def test_a_bound_tightens_as_confidence_falls_even_past_one_half(method):
    bounds = [
        difference_interval(30, 100, 20, 100, confidence=level, side="upper", method=method).high
        for level in (0.9, 0.6, 0.5, 0.4, 0.1)
    ]
    assert np.all(np.diff(bounds) < 0)
    assert bounds[2] == pytest.approx(0.1)


@pytest.mark.parametrize(("p_a", "p_b"), [(0.3, 0.2), (0.05, 0.02), (0.5, 0.5)])
def test_newcombe_keeps_close_to_its_promise(p_a, p_b):
    r = np.arange(41)
    low, high = difference_interval(r[:, None], 40, r, 40)
    chance = np.outer(binom.pmf(r, 40, p_a), binom.pmf(r, 40, p_b))
    assert chance[(low <= p_a - p_b) & (p_a - p_b <= high)].sum() > 0.94


def test_normal_cautions_name_the_broken_rule():
    def cautions(*counts):
        return " ".join(difference_interval(*counts, method="normal").cautions)

    assert cautions(30, 100, 20, 100) == ""
    assert "no width" in cautions(0, 40, 0, 40)
    assert "30 examples" in cautions(30, 100, 14, 28)
    assert "below 5" in cautions(2, 100, 20, 100)
    assert difference_interval(0, 10, 0, 10).cautions == ()


@pytest.mark.parametrize(
    ("counts", "options", "message"),
    [
        ((41, 40, 1, 40), {}, r"errors_a \(41\) is more than n_a"),
        ((1, 40, -1, 40), {}, "errors_b must be at least 0"),
        ((1, 40, 0, 0), {}, "n_b must be at least 1"),
        ((0.3, 40, 0.2, 40), {}, "errors_a must be a count"),
        ((1, 40, np.nan, 40), {}, "errors_b is missing"),
        (([1, 2], 40, [1, 2, 3], 40), {}, "errors_a has shape"),
        ((1, 40, 2, 40), {"confidence": 95}, "write 0.95"),
        ((1, 40, 2, 40), {"method": "wilson"}, '"newcombe", "normal"'),
    ],
)
def test_bad_input_is_named(counts, options, message):
    with pytest.raises(ValueError, match=message):
        difference_interval(*counts, **options)
