"""Lesson 07: resubstitution and leave-one-out, against design size and dimension."""

from helpers.experiments.learned import Designs, designs_by_dimension
from helpers.plots.learned import estimates_by_size
from helpers.plots.picture import Picture
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer

_SIZES = (12, 16, 25, 50, 100, 200, 400)
_REPEATS = 200


def design_size_and_dimension(*, rng: checks.Seed = 0) -> Explorer:
    """The quadratic classifier on Fukunaga's classes, or on their first few features."""
    generator = checks.generator(rng)
    runs: dict[int, list[Designs]] = {}

    def redraw() -> None:
        runs.update({size: designs_by_dimension(size, _REPEATS, generator) for size in _SIZES})

    def view(size: int, features: int) -> Picture:
        return estimates_by_size([run[features - 1] for run in runs.values()], size)

    redraw()
    return Explorer(
        view,
        {
            "size": controls.steps_slider("examples a class", 25, _SIZES),
            "features": controls.count_slider("features", 8, 1, 8),
        },
        {"Draw fresh samples": redraw},
    )
