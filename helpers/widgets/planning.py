"""Lesson 05: the size of the test set against the margin."""

from helpers.plots.planning import size_against_margin
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def size_planner() -> Explorer:
    """How many test examples a margin takes, by three methods."""
    return Explorer(
        size_against_margin,
        {
            "margin": controls.slider("margin", 0.05, 0.005, 0.2, 0.005),
            "expected_error": controls.slider("expected error", 0.5, 0.01, 0.5),
            "confidence": controls.confidence(),
        },
    )
