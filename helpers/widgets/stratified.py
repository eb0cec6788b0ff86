"""Lesson 06: the stratified intervals' exact coverage over both class errors."""

from helpers.plots.picture import Picture
from helpers.plots.stratified import coverage_maps
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer

_SIZES = (5, 10, 20, 30, 50)


def stratified_coverage() -> Explorer:
    """A map of coverage for each method, for one design of a two-class test."""

    def view(size_1: int, size_2: int, first: float, second: float, prior: float) -> Picture:
        return coverage_maps((size_1, size_2), prior, (first, second))

    return Explorer(
        view,
        {
            "size_1": controls.steps_slider("examples of class 1", 50, _SIZES),
            "size_2": controls.steps_slider("examples of class 2", 50, _SIZES),
            "first": controls.slider("◆ error on class 1", 0.02, 0, 0.5),
            "second": controls.slider("◆ error on class 2", 0.2, 0, 0.5),
            "prior": controls.steps_slider(
                "prior of class 1", 0.95, (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
            ),
        },
    )
