"""Lesson 03: repeat the 40-example experiment."""

from functools import partial

from numpy.typing import ArrayLike

from helpers.experiments.draws import MOST_EXAMPLES, MOST_EXPERIMENTS, BinomialDraws, PoolDraws
from helpers.experiments.repeat import judge
from helpers.plots.picture import Picture
from helpers.plots.repeated import no_intervals_yet, stacked_intervals
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def repeated_experiment(*, pool: ArrayLike | None = None, rng: checks.Seed = 0) -> Explorer:
    """Draw test set after test set, and count the intervals that hold the true error.

    `pool` is True for each example that a real classifier gets wrong. Test sets are then drawn
    from it with replacement, and its mean is the true error. Without it, a slider sets that.
    """
    generator = checks.generator(rng)
    draws = BinomialDraws(generator) if pool is None else PoolDraws(pool, generator)

    def draw(repeats: int) -> bool:
        draws.add(min(repeats, MOST_EXPERIMENTS - len(draws)))
        return len(draws) < MOST_EXPERIMENTS

    def view(n: int, confidence: float, method: str, hide_truth: bool, p: float = 0) -> Picture:
        if isinstance(draws, PoolDraws):
            p, errors = draws.true_error, draws.errors(n)
        else:
            errors = draws.errors(p, n)
        if not len(draws):
            return no_intervals_yet(None if hide_truth else p)
        experiments = judge(errors, p, n, confidence=confidence, method=method)
        return stacked_intervals(experiments, hide_truth=hide_truth)

    settings = {
        "n": controls.examples(most=MOST_EXAMPLES),
        "confidence": controls.confidence(),
        "method": controls.method(),
        "hide_truth": controls.switch("hide the truth"),
    }
    if pool is None:
        settings = {"p": controls.true_error(), **settings}
        settings["hide_truth"].observe(
            lambda change: setattr(
                settings["p"].layout, "visibility", "hidden" if change.new else None
            ),
            "value",
        )
    draw(100)
    buttons = {f"Draw {repeats:,}": partial(draw, repeats) for repeats in (1, 100, 10_000)}
    return Explorer(view, settings, {**buttons, "Reset": draws.clear}, play=partial(draw, 1))
