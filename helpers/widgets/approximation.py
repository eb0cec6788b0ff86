"""Lesson 02: the binomial distribution under its normal approximation."""

from helpers.plots.binomial import binomial_and_normal
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def normal_approximation() -> Explorer:
    """Binomial bars, the normal curve, and whether each rule of thumb holds."""
    return Explorer(binomial_and_normal, {"p": controls.true_error(), "n": controls.examples()})
