"""Lesson 01: move a decision boundary, and compare its sample error with its true error."""

from helpers.experiments.two_clouds import draw_examples
from helpers.plots.boundary import line_and_errors
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def decision_boundary(*, rng: checks.Seed = 0) -> Explorer:
    """A line through two Gaussian classes, tested on 40 examples."""
    generator = checks.generator(rng)
    sample = draw_examples(40, generator)

    def redraw() -> None:
        nonlocal sample
        sample = draw_examples(40, generator)

    return Explorer(
        lambda position, tilt: line_and_errors(*sample, position, tilt),
        {
            "position": controls.slider("position", 0, -2, 2, 0.05),
            "tilt": controls.count_slider("tilt in degrees", 0, -90, 90, 5),
        },
        {"Draw a fresh 40": redraw},
    )
