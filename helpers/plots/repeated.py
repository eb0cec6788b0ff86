"""The course's centrepiece: many experiments' intervals, and how often they hold the truth."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from helpers.experiments.draws import MOST_EXPERIMENTS
from helpers.experiments.repeat import Experiments, judge
from helpers.plots.marks import plural, spans
from helpers.plots.picture import Caption, Picture, plot
from helpers.plots.style import (
    GREY,
    INK,
    METHOD_COLOURS,
    MISS,
    PROMISE,
    label,
    mark_truth,
    percent_axis,
    round_up,
)
from helpers.stats.coverage import exact_coverage
from helpers.stats.intervals import error_interval
from helpers.stats.results import percent

MOST_ROWS, FEWEST_ROWS = 100, 20
_HIT = "#8794a3"
_SHOWS = "Stacked confidence intervals, the misses crossed, beside their running coverage."


def _stack_and_tally(figure: Figure) -> tuple[Axes, Axes]:
    stack, tally = figure.subplots(1, 2, width_ratios=(4, 3))
    stack.set(xlim=(-0.015, 1), ylim=(0, 1.08), yticks=[], xlabel="error")
    stack.set_ylabel(f"the last {MOST_ROWS} test sets, newest on top")
    stack.spines["left"].set_visible(False)
    # Logarithms on a plain axis draw several times faster than a logarithmic axis.
    tally.set(xlim=(0, np.log10(MOST_EXPERIMENTS)), xlabel="number of test sets")
    tally.set_xticks(range(6), ["1", "10", "100", "1k", "10k", "100k"])
    tally.set(ylim=(0.7, 1.002), ylabel="coverage so far")
    tally.locator_params("y", steps=[1, 2, 5, 10], nbins=7)
    percent_axis(tally)
    return stack, tally


@plot(_stack_and_tally, height=4.5)
def stacked_intervals(
    panels: tuple[Axes, Axes], experiments: Experiments, *, hide_truth: bool = False
) -> Caption:
    """The latest intervals of `repeat_experiment`, and the running coverage of them all."""
    stack, tally = panels
    total, hits = len(experiments.errors), np.count_nonzero(experiments.covered)
    _stack(stack, experiments, hide_truth)
    if hide_truth:
        _notice(tally, "Without the truth,\ncoverage cannot\nbe measured.")
        return Caption(
            "With the truth hidden, no interval shows whether it missed",
            "In practice we see one row of this picture, and nothing else",
            "Stacked confidence intervals, all drawn alike.",
        )
    low, high = _tally(tally, experiments)
    verb = "holds" if hits == 1 else "hold"
    return Caption(
        f"{hits:,} of {plural(total, 'interval')} {verb} the true error: {hits / total:.1%}",
        f"The promise is {percent(experiments.interval.confidence)}. Allowing for chance "
        f"(the band), the long-run share is {low:.1%} to {high:.1%}",
        _SHOWS,
    )


def intervals_from_counts(errors: ArrayLike, n: int, p: float) -> Picture:
    """The same picture for the textbook's intervals, from any counts of errors in n."""
    return stacked_intervals(judge(np.asarray(errors), p, n, method="normal"))


@plot(_stack_and_tally, height=4.5)
def no_intervals_yet(panels: tuple[Axes, Axes], p: float | None) -> Caption:
    if p is not None:
        mark_truth(panels[0], p, f"true error {p:.3f}")
    return Caption("No test sets yet", "Press a Draw button, or Play", "Two empty panels.")


def _notice(ax: Axes, text: str) -> None:
    label(ax, 0.5, 0.5, text, coords="axes fraction", ha="center", va="center", color=GREY)


def _stack(ax: Axes, experiments: Experiments, hide_truth: bool) -> None:
    interval, latest = experiments.interval, slice(-MOST_ROWS, None)
    estimate, low, high = interval.estimate[latest], interval.low[latest], interval.high[latest]
    missed = ~experiments.covered[latest] & (not hide_truth)
    rows = max(len(estimate), FEWEST_ROWS)
    y, weight = (np.arange(len(estimate)) + 0.7) / rows, min(125 / rows, 3)
    spans(ax, y[~missed], low[~missed], high[~missed], color=_HIT, linewidth=weight)
    ax.plot(estimate[~missed], y[~missed], "o", color=INK, markersize=1.7 * weight, mew=0)
    spans(ax, y[missed], low[missed], high[missed], color=MISS, linewidth=1.4 * weight, zorder=3)
    ax.plot(estimate[missed], y[missed], "x", color=MISS, markersize=7, mew=1.8, zorder=3)
    newest = f"newest:\n{experiments.errors[-1]} of {experiments.n}\n{low[-1]:.2f}–{high[-1]:.2f}"
    label(ax, 1, 1, newest, coords="axes fraction", ha="right", va="top", color=GREY, backed=True)
    if not hide_truth:
        mark_truth(ax, experiments.p, f"true error {experiments.p:.3f}")
        label(ax, 1, 0.02, "× missed", coords="axes fraction", ha="right", color=MISS, backed=True)


def _tally(ax: Axes, experiments: Experiments) -> tuple[float, float]:
    """Draw the running coverage in its own 95% interval, and return that interval's last value."""
    interval, total = experiments.interval, len(experiments.errors)
    so_far = np.unique(np.geomspace(1, total, 300).round().astype(int))
    running = error_interval(np.cumsum(experiments.covered)[so_far - 1], so_far)
    x, colour = np.log10(so_far), METHOD_COLOURS[interval.method]
    # Scaled by the long run and not by the draws so far, so that the axis stays put.
    long_run = exact_coverage(
        experiments.p,
        experiments.n,
        confidence=interval.confidence,
        side=interval.side,
        method=interval.method,
    )
    # Dependent examples can leave a long run far below that, and then it must stay in view.
    lowest = min(long_run, interval.confidence, running.high[-1])
    depth = round_up(1.08 - lowest, (0.3, 0.5, 1))
    ax.set_ylim(1 - depth, 1 + depth / 150)
    band = np.column_stack([np.r_[x, x[::-1]], np.r_[running.low, running.high[::-1]]])
    ax.add_artist(Polygon(band, color=colour, alpha=0.2, linewidth=0))
    ax.plot(x, running.estimate, "-o", color=colour, markevery=[len(x) - 1], markersize=5)
    ax.axhline(interval.confidence, **PROMISE)
    above = long_run < interval.confidence < 0.98
    rise = 4 if above else -12
    label(ax, 5, interval.confidence, "promised", offset=(0, rise), ha="right")
    return running.low[-1], running.high[-1]
