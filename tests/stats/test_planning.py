import math

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint, samplesize_confint_proportion

from helpers import sample_size


@pytest.mark.parametrize(("margin", "error"), [(0.05, 0.5), (0.01, 0.01), (0.001, 0.2)])
def test_the_normal_size_is_the_textbooks_rounded_up(margin, error):
    theirs = math.ceil(samplesize_confint_proportion(error, margin))
    assert sample_size(margin, expected_error=error, method="normal") == theirs


@pytest.mark.parametrize(
    ("method", "in_statsmodels"),
    [("wilson",) * 2, ("jeffreys",) * 2, ("agresti-coull", "agresti_coull"), ("exact", "beta")],
)
@pytest.mark.parametrize(("margin", "error"), [(0.05, 0.5), (0.01, 0.01), (0.2, 0.3), (0.04, 0.9)])
def test_it_is_the_least_n_that_meets_the_margin(method, in_statsmodels, margin, error):
    n = np.arange(1, 1_000)
    low, high = proportion_confint(error * n, n, method=in_statsmodels)
    least = n[(error - low <= margin) & (high - error <= margin)][0]
    assert sample_size(margin, expected_error=error, method=method) == least


def test_a_clean_run_needs_what_the_closed_form_says():
    expected = math.ceil(math.log(0.05) / math.log(0.999))
    assert sample_size(0.001, expected_error=0, side="upper", method="exact") == expected


@pytest.mark.parametrize(
    ("margin", "options", "message"),
    [
        (5, {}, "write 0.05"),
        (0, {}, "strictly between"),
        (1e-9, {}, "more than 1,000,000,000"),
        (0.05, {"expected_error": 30}, "expected_error must be a fraction"),
        (0.05, {"expected_error": 0, "method": "normal"}, "no width"),
    ],
)
def test_bad_input(margin, options, message):
    with pytest.raises(ValueError, match=message):
        sample_size(margin, **options)
