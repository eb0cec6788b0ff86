"""Lesson 09: one data set, its folds and their differences."""

import numpy as np

from helpers.experiments import rivals
from helpers.plots.folds import fold_differences
from helpers.plots.picture import Picture
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer

_SIGNAL = 0.35


def folds_and_differences(*, rng: checks.Seed = 0) -> Explorer:
    """Mitchell's procedure on one data set, for two learners whose true difference is known."""
    generator = checks.generator(rng)
    # A's features and B's, side by side.
    noise, shuffle = rivals.draw_noise(2, generator), generator.integers(2**31)

    def reshuffle() -> None:
        nonlocal shuffle
        shuffle = generator.integers(2**31)

    def redraw() -> None:
        nonlocal noise
        noise = rivals.draw_noise(2, generator)

    def view(k: int, advantage: float) -> Picture:
        signals, size = (_SIGNAL + advantage, _SIGNAL), rivals.EXAMPLES // k
        tested = rivals.stratified_folds(k, np.random.default_rng(shuffle))
        errors = rivals.errors_by_split(noise, tested, signals) / size
        a, b = (rivals.expected_error(signal, rivals.EXAMPLES - size) for signal in signals)
        return fold_differences(errors[0, :, 0], errors[1, :, 1], a - b)

    settings = {
        "k": controls.steps_slider("folds k", 10, (2, 3, 5, 6, 10, 15, 25, 30)),
        "advantage": controls.slider("extra signal for A", 0, 0, 0.3),
    }
    return Explorer(view, settings, {"Shuffle the folds": reshuffle, "New data set": redraw})
