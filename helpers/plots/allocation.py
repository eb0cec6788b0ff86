"""Random against stratified test sets, and how many examples each class should get."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.marks import bars, plural
from helpers.plots.picture import Caption, one_panel, plot
from helpers.plots.style import BLUE, GREY, INK, ORANGE, PALE, TRUTH, label, mark_truth, round_up
from helpers.stats.allocation import (
    neyman_allocation,
    proportional_allocation,
    random_variance,
    stratified_variance,
)
from helpers.stats.checks import Floats

_ROWS = {"random sample": PALE, "stratified, weighted": BLUE, "stratified, pooled": ORANGE}


def _three_rows(figure: Figure) -> list[Axes]:
    rows = list(figure.subplots(3, sharex=True))
    for ax, name in zip(rows, _ROWS, strict=True):
        ax.set(yticks=[], ylim=(0, 1))
        ax.set_ylabel(name.replace(" ", "\n"), rotation=0, ha="right", va="center")
        ax.spines["left"].set_visible(False)
    rows[-1].set_xlabel("estimate of the error")
    return rows


@plot(_three_rows, height=4.4)
def three_estimates(
    rows: list[Axes],
    estimates: Floats,
    class_errors: tuple[float, float],
    sizes: tuple[int, int],
    prior: float,
) -> Caption:
    """A histogram for each row of `estimates`: random, stratified, and stratified but pooled."""
    priors, n = np.array([prior, 1 - prior]), sum(sizes)
    truth = priors @ class_errors
    # A weighted estimate can fall on the edge between two bars. It always goes to the right.
    nearest = np.floor(estimates * n + 0.5 + 1e-9).astype(int)
    tallies = np.array([np.bincount(row, minlength=n + 1) for row in nearest])
    heights = tallies / max(1.1 * tallies.max(), 5)
    right = round_up(estimates.max() + 0.02, (0.65, 1.02))
    rows[0].set_xlim(-0.02, right)
    for ax, colour, height, row in zip(rows, _ROWS.values(), heights, estimates, strict=True):
        bars(ax, np.arange(n + 1) / n, height, 0.85 / n, color=colour)
        x, align = (1, "right") if row.mean() < 0.5 * right else (0.01, "left")
        text = f"mean {row.mean():.3f}\nSD {row.std():.3f}"
        label(ax, x, 1, text, coords="axes fraction", ha=align, va="top", backed=True)
    mark_truth(rows[0], truth, f"true error {truth:.3f}")
    for ax in rows[1:]:
        ax.axvline(truth, **TRUTH)

    at_random = random_variance(class_errors, n, priors)
    by_class = stratified_variance(class_errors, sizes, priors)
    return Caption(
        f"Testing {sizes[0]} + {sizes[1]} by class {_effect(by_class / at_random)}",
        f"By the formulas, SD {at_random**0.5:.3f} at random and {by_class**0.5:.3f} weighted. "
        f"The bars show {plural(estimates.shape[1], 'experiment')}",
        "Three histograms of estimates against the true error: from random samples, and from "
        "stratified samples with and without weights.",
    )


def _effect(ratio: float) -> str:
    if ratio >= 2:
        return f"multiplies the variance by {ratio:.1f}"
    if abs(ratio - 1) < 0.005:
        return "leaves the variance as it was"
    return f"{'raises' if ratio > 1 else 'cuts'} the variance by {abs(ratio - 1):.0%}"


@plot(one_panel, height=3.9)
def variance_by_allocation(
    ax: Axes, class_errors: tuple[float, float], n: int, priors: tuple[float, float]
) -> Caption:
    """The stratified estimate's variance for each way to split n examples between two classes."""
    first = np.arange(1, n)
    variance = np.array([stratified_variance(class_errors, (k, n - k), priors) for k in first])
    at_random = random_variance(class_errors, n, priors)
    ax.plot(first, variance, "-o", color=BLUE, markersize=3.5, linewidth=1.4)
    ax.axhline(at_random, color=GREY, linewidth=1.6)
    label(ax, n / 2, at_random, "random sample", offset=(0, 5), ha="center", color=GREY)
    for name, sizes, marker in (
        ("Neyman", neyman_allocation(class_errors, n, priors), "D"),
        ("proportional", proportional_allocation(n, priors), "s"),
    ):
        point = sizes[0], variance[sizes[0] - 1]
        ax.plot(*point, marker, color=INK, markersize=7)
        text = f"{name}\n{sizes[0]} + {sizes[1]}"
        label(ax, *point, text, offset=(0, -14), ha="center", va="top")
    ax.set(xlim=(0, n), ylim=(0, 2 * at_random), ylabel="variance of the estimate")
    ax.set_xlabel(f"examples from class 1; the rest of the {n} come from class 2")
    wins = first[variance < at_random * (1 - 1e-12)]  # a tie is no win
    return Caption(
        f"Stratifying wins with {wins.min()} to {wins.max()} examples from class 1"
        if wins.size
        else "No allocation beats a random sample here",
        f"Priors {priors[0]:g} and {priors[1]:g}, "
        f"class errors {class_errors[0]:g} and {class_errors[1]:g}",
        "A U-shaped curve of variance against the allocation, and the level of a random sample.",
    )
