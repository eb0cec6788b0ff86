"""Lesson 04: exact coverage and width, method against method."""

from helpers.plots.coverage import coverage_and_width
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def coverage_by_method() -> Explorer:
    """Two methods' exact coverage and mean width, at every true error."""
    return Explorer(
        coverage_and_width,
        {
            "method": controls.method("wilson"),
            "rival": controls.method("normal", "compared with"),
            "n": controls.examples(),
            "confidence": controls.confidence(),
        },
    )
