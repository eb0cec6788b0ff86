"""Lesson 00: test one classifier again and again."""

from functools import partial

import numpy as np

from helpers.plots.samples import latest_test
from helpers.stats import checks
from helpers.widgets.explorer import Explorer

_TRUE_ERROR = 0.3
_MOST_TESTS = 10_000


def retesting(*, rng: checks.Seed = 0) -> Explorer:
    """Fresh test sets of 40 for one classifier, and the sample errors that they give."""
    generator = checks.generator(rng)
    wrong = np.empty((0, 40), dtype=bool)

    def test(times: int, *, keep: bool = True) -> None:
        nonlocal wrong
        fresh = generator.random((times, 40)) < _TRUE_ERROR
        wrong = np.vstack([wrong, fresh])[-_MOST_TESTS:] if keep else fresh

    test(1)
    buttons = {
        "Test again": partial(test, 1),
        "Test 100 times": partial(test, 100),
        "Start over": partial(test, 1, keep=False),
    }
    return Explorer(lambda: latest_test(wrong, _TRUE_ERROR), {}, buttons)
