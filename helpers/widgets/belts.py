"""Lesson 04: read an interval off the confidence belts."""

from helpers.plots import belts
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def confidence_belts() -> Explorer:
    """Highleyman's chart, read at the count of errors nearest to a chosen sample error."""
    return Explorer(
        lambda rate, n: belts.confidence_belts(round(rate * n), n),
        {
            "rate": controls.slider("sample error", 0.2, 0, 1),
            "n": controls.steps_slider("test examples n", 250, (10, 20, 40, 50, 100, 250, 1000)),
        },
    )
