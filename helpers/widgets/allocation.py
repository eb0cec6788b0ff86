"""Lesson 06: repeat the 40-example experiment, at random and class by class."""

from functools import partial

from helpers.experiments.draws import MOST_EXPERIMENTS
from helpers.experiments.stratified import TwoWayDraws
from helpers.plots.allocation import three_estimates
from helpers.plots.picture import Picture
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def random_or_stratified(*, rng: checks.Seed = 0) -> Explorer:
    """Estimates from random test sets of 40, above those from stratified ones."""
    draws = TwoWayDraws(checks.generator(rng))

    def draw(repeats: int) -> None:
        draws.add(min(repeats, MOST_EXPERIMENTS - len(draws)))

    def start_over() -> None:
        draws.clear()
        draw(1)

    def view(prior: float, size: int, first: float, second: float) -> Picture:
        world = (first, second), (size, 40 - size), prior
        return three_estimates(draws.estimates(*world), *world)

    draw(2000)
    return Explorer(
        view,
        {
            "prior": controls.slider("prior of class 1", 0.8, 0.05, 0.95, 0.05),
            "size": controls.count_slider("examples of class 1", 20, 1, 39),
            "first": controls.slider("error on class 1", 0.05, 0.01, 0.9),
            "second": controls.slider("error on class 2", 0.6, 0.01, 0.9),
        },
        {"Draw 1": partial(draw, 1), "Draw 1,000": partial(draw, 1000), "Start over": start_over},
    )
