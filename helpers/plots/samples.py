"""Test sets, and how their sample errors scatter."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray
from scipy.stats import binom

from helpers.plots.marks import bars, plural
from helpers.plots.picture import Caption, one_panel, plot
from helpers.plots.style import GREY, INK, MISS, PALE, TRUTH, label, mark_truth, round_up


def _tiles_and_tally(figure: Figure) -> tuple[Axes, Axes]:
    tiles, tally = figure.subplots(1, 2, width_ratios=(2, 3))
    tiles.set(xlim=(-0.6, 7.6), ylim=(4.6, -0.6), title="the latest test set; × is an error")
    tiles.set_axis_off()
    tally.set(xlim=(0, 0.7), xlabel="sample error", ylabel="number of test sets")
    return tiles, tally


@plot(_tiles_and_tally, height=3.4)
def latest_test(panels: tuple[Axes, Axes], wrong: NDArray[np.bool_], p: float) -> Caption:
    """The last of several test sets of 40, a row of `wrong` each, beside all their errors."""
    tiles, tally = panels
    row, column = np.divmod(np.arange(40), 8)
    latest, errors = wrong[-1], wrong.sum(axis=1)
    tiles.plot(column[~latest], row[~latest], "o", color=PALE, markersize=15)
    tiles.plot(column[latest], row[latest], "X", color=MISS, markersize=17)
    tests = np.bincount(errors, minlength=41)
    tally.set_ylim(0, round_up(1.15 * tests.max(), (5, 10, 25, 50, 100, 250, 500, 1000, 2000)))
    bars(tally, np.arange(41) / 40, tests, 0.021, color=PALE)
    bars(tally, errors[-1:] / 40, tests[errors[-1:]], 0.021, color=GREY)
    mark_truth(tally, p)
    spread = f"{len(errors):,} tests gave from {errors.min() / 40:.3f} to {errors.max() / 40:.3f}"
    return Caption(
        f"{plural(errors[-1], 'error')} in 40: a sample error of {errors[-1] / 40:.3f}",
        f"The true error is {p:.3f}. {spread if len(errors) > 1 else 'This is the first test'}",
        "Forty examples with the errors crossed, beside a histogram of every test so far.",
    )


@plot(one_panel, height=4.5)
def digit_mistakes(
    ax: Axes, images: ArrayLike, labels: ArrayLike, predictions: ArrayLike
) -> Caption:
    """Images of 8 × 8 pixels, ten to a row, with the misclassified ones framed and explained."""
    pixels, truth, said = np.reshape(images, (-1, 8, 8)), np.array(labels), np.array(predictions)
    for index, image in enumerate(pixels):
        y, x = 1.4 * (index // 10), 1.15 * (index % 10)
        ax.imshow(image, cmap="gray_r", extent=(x, x + 1, y + 1, y), interpolation="none")
        wrong = truth[index] != said[index]
        edge: dict[str, Any] = {"color": MISS, "lw": 2.5} if wrong else {"color": PALE, "lw": 0.6}
        ax.add_patch(Rectangle((x, y), 1, 1, fill=False, **edge))
        if wrong:
            text = f"{truth[index]} → {said[index]}"
            label(ax, x + 0.5, y + 1.06, text, color=MISS, weight="bold", ha="center", va="top")
    ax.set(xlim=(-0.1, 11.45), ylim=(1.4 * np.ceil(len(pixels) / 10), -0.1))
    ax.set_axis_off()
    return Caption(
        f"The classifier misreads {np.sum(truth != said)} of these {len(truth)} digits",
        "Under each error: the true digit → the classifier's answer",
        "A grid of small handwritten digits, with the misclassified ones framed.",
    )


@plot(one_panel, height=3.6)
def sample_errors(ax: Axes, errors: ArrayLike, n: int, p: float) -> Caption:
    """A histogram of the sample errors of many test sets of n, each given by its count."""
    counts = np.asarray(errors)
    shares = np.bincount(counts, minlength=n + 1) / len(counts)
    ax.set(xlim=(0, max(0.6, counts.max() / n + 0.03)), ylim=(0, 1.2 * shares.max()))
    ax.set(xlabel="sample error", ylabel="share of test sets")
    bars(ax, np.arange(n + 1) / n, shares, 0.85 / n, color=PALE)
    mark_truth(ax, p, f"true error {p:.3f}")
    return Caption(
        f"One classifier, and sample errors from {counts.min() / n:.3f} to {counts.max() / n:.3f}",
        f"{len(counts):,} test sets of {n}: mean {counts.mean() / n:.3f}, "
        f"standard deviation {counts.std() / n:.3f}",
        "A histogram of sample errors, with the true error marked.",
    )


def _three_rows(figure: Figure) -> list[Axes]:
    rows = list(figure.subplots(3, sharex=True, sharey=True))
    rows[1].set_ylabel("probability")
    rows[2].set(xlim=(0, 0.6), xlabel="sample error of the winner")
    return rows


@plot(_three_rows, height=4.2)
def winners_errors(rows: list[Axes], p: float, n: int) -> Caption:
    """The lowest sample error among 1, 10 and 100 hypotheses that err independently."""
    r, means, tallest = np.arange(n + 1), [], 0.0
    for ax, m in zip(rows, (1, 10, 100), strict=True):
        chance = binom.sf(r - 1, n, p) ** m - binom.sf(r, n, p) ** m
        means.append(chance @ r / n)
        tallest = max(tallest, chance.max())
        bars(ax, r / n, chance, 0.85 / n, color=PALE)
        ax.plot(means[-1], 0, "^", color=INK, markersize=9, clip_on=False, zorder=5)
        text = f"{'no choice' if m == 1 else f'best of {m}'}\n▲ mean {means[-1]:.3f}"
        label(ax, 1, 0.95, text, coords="axes fraction", ha="right", va="top")
        ax.axvline(p, **TRUTH)
    mark_truth(rows[0], p)
    rows[0].set_ylim(0, 1.1 * tallest)
    return Caption(
        "The more hypotheses we try, the better the winner looks",
        f"All have true error {p:.2f}, but the best of 100 scores {means[-1]:.3f} on average",
        "Three histograms, which slide away from the true error as more hypotheses compete.",
    )
