"""Tests on the differences, fold by fold, between two learners' errors.

Each formula works along the last axes, so that the laboratory can run it on thousands of
experiments at once. It returns the statistic and its p-value.
"""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from helpers.stats import checks
from helpers.stats.checks import Floats
from helpers.stats.differences import as_interval
from helpers.stats.results import Numbers
from helpers.stats.significance import Significance

# Closer than this is rounding, even if the errors were computed in single precision.
ROUNDING = 2e-7

_TIED = (
    "the learners tie on every fold, so the folds cannot show how far they might differ. "
    "That does not make them equal."
)
_NO_SPREAD = (
    "the gap is the same {}, so its variance cannot be estimated and the test has no answer. "
    "Use more examples, or other folds."
)


def standard_error(differences: Floats, test_to_train: float) -> Numbers:
    """√((1/J + n_test/n_train) s²) for J differences (Nadeau and Bengio 2003)."""
    folds = differences.shape[-1]
    return np.sqrt((1 / folds + test_to_train) * differences.var(axis=-1, ddof=1))


def paired_t(
    differences: Floats, test_to_train: float, side: str = "two-sided"
) -> tuple[Floats, Floats]:
    """The mean over its standard error, with J - 1 degrees of freedom."""
    varies = np.ptp(differences, axis=-1) > ROUNDING
    spread = np.where(varies, standard_error(differences, test_to_train), np.nan)
    t = differences.mean(axis=-1) / spread
    beyond = {"two-sided": -abs(t), "upper": t, "lower": -t}[side]
    tails = 2 if side == "two-sided" else 1
    pvalue = tails * special.stdtr(differences.shape[-1] - 1, beyond)
    return _unless_tied(t, pvalue, abs(differences).max(axis=-1))


def five_by_two(differences: Floats, method: str) -> tuple[Floats, Floats]:
    """Dietterich's (1998) t, or Alpaydın's (1999) F. Both take the variance within halvings."""
    varies = np.ptp(differences, axis=-1).max(axis=-1) > ROUNDING
    variance = np.where(varies, differences.var(axis=-1, ddof=1).mean(axis=-1), np.nan)
    if method == "t":
        statistic = differences[..., 0, 0] / np.sqrt(variance)
        pvalue = 2 * special.stdtr(5, -abs(statistic))
    else:
        statistic = (differences**2).mean(axis=(-2, -1)) / variance
        pvalue = special.fdtrc(10, 5, statistic)
    return _unless_tied(statistic, pvalue, abs(differences).max(axis=(-2, -1)))


def _unless_tied(statistic: Floats, pvalue: Floats, widest_gap: Floats) -> tuple[Floats, Floats]:
    tied = widest_gap <= ROUNDING
    return np.where(tied, 0.0, statistic), np.where(tied, 1.0, pvalue)


def paired_t_test(
    differences: ArrayLike,
    *,
    confidence: float = 0.95,
    side: str = "two-sided",
    test_to_train: float,
) -> Significance:
    """A t test, and its interval, for the mean of A's error minus B's over folds.

    `test_to_train` is the size of a test set over that of a training set: 1/9 for 10 folds,
    however often they are repeated. It widens the interval to allow for the overlap of the
    training sets. With 0 there is no correction, as in Mitchell (1997), section 5.6.

    With `side="upper"` the p-value is that of the claim "A errs less"; with "lower", "A errs more".

    >>> paired_t_test([0.05, 0.02, 0.04, -0.01, 0.05], test_to_train=1 / 4)
    A's error minus B's: 0.030, 95% interval -0.017 to 0.077 (corrected t).
    t = 1.75, p = 0.154.
    """
    gaps = _checked(differences)
    if gaps.ndim != 1 or gaps.size < 2:
        raise ValueError(
            f"differences has shape {gaps.shape}, but must be a flat list of at least 2 numbers, "
            "one for each fold. For repeated folds, put all of them in one list."
        )
    tail = checks.tail(confidence, side)
    ratio = checks.single("test_to_train", checks.numbers("test_to_train", test_to_train))
    if ratio < 0:
        raise ValueError(
            f"test_to_train must be 0 or more, but got {ratio:g}. For k folds it is 1/(k - 1)."
        )
    t, pvalue = map(float, paired_t(gaps, ratio, side))
    mean, margin = gaps.mean(), -special.stdtrit(gaps.size - 1, tail) * standard_error(gaps, ratio)
    method, cautions = "corrected t" if ratio else "paired t", _cautions(gaps, t, "on every fold")
    interval = as_interval(mean, mean - margin, mean + margin, confidence, side, method, cautions)
    if math.isnan(t):
        interval = replace(interval, low=math.nan, high=math.nan)
    elif cautions:  # A tie, in which only rounding keeps the mean from zero.
        interval = as_interval(0, 0, 0, confidence, side, method, cautions)
    return Significance(t, pvalue, method, interval, cautions, _symbol="t")


def five_by_two_test(differences: ArrayLike, *, method: str = "f") -> Significance:
    """The 5×2cv tests. Row i holds A's error minus B's on each half of the i-th random halving.

    With s² the mean of the five rows' variances, "f" is the mean squared difference over s², with
    10 and 5 degrees of freedom; "t" is the very first difference over s, with 5.

    >>> five_by_two_test([[0.04, 0.02], [0.05, 0.01], [0.03, 0.04], [0.02, 0.05], [0.03, 0.03]])
    F = 3.93, p = 0.0719 (5×2cv F).
    """
    gaps = _checked(differences)
    if gaps.shape != (5, 2):
        raise ValueError(
            f"differences has shape {gaps.shape}, but must have 5 rows of 2: a row for each "
            "halving of the data, and in it the difference on each half."
        )
    checks.choice("method", method, ("f", "t"))
    statistic, pvalue = map(float, five_by_two(gaps, method))
    symbol = {"f": "F", "t": "t"}[method]
    cautions = _cautions(gaps, statistic, "on both halves of every halving")
    return Significance(statistic, pvalue, f"5×2cv {symbol}", cautions=cautions, _symbol=symbol)


def _checked(differences: ArrayLike) -> Floats:
    gaps = checks.numbers("differences", differences)
    checks.require(
        abs(gaps) <= 1,
        gaps,
        "differences must be differences of errors, from -1 to 1, but got {}. "
        "For 3 percentage points, write 0.03.",
    )
    return gaps


def _cautions(gaps: Floats, statistic: float, where: str) -> tuple[str, ...]:
    if abs(gaps).max() <= ROUNDING:
        return (_TIED,)
    return (_NO_SPREAD.format(where),) if math.isnan(statistic) else ()
