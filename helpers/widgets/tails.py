"""Lesson 05: the same risk, in two tails or in one."""

from functools import partial

from helpers.plots.bounds import tails_and_bounds
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def one_or_two_sides() -> Explorer:
    """A two-sided interval above a one-sided bound, for the same 40 examples."""
    return Explorer(
        partial(tails_and_bounds, n=40),
        {
            "errors": controls.count_slider("errors in 40", 12, 0, 40),
            "confidence": controls.confidence(),
            "side": controls.menu("bound", "upper", ("upper", "lower")),
            "method": controls.method(),
        },
    )
