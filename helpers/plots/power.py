"""What a test of two classifiers sees when they are equal, and when they are not."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.plots.marks import bars
from helpers.plots.picture import Caption, one_panel, plot
from helpers.plots.style import (
    BLUE,
    GREY,
    MISS,
    PALE,
    PROMISE,
    label,
    mark_truth,
    percent_axis,
)

_WANTED_POWER = 0.8


@plot(one_panel, height=3.6)
def gaps_by_luck(ax: Axes, gaps: ArrayLike, seen: int, n: int) -> Caption:
    """Simulated gaps between equal classifiers' counts of errors in n, beside the gap `seen`."""
    values, counts = np.unique(np.asarray(gaps), return_counts=True)
    share, far = counts / counts.sum(), abs(values) >= abs(seen)
    bars(ax, values[~far] / n, share[~far], 0.85 / n, color=PALE)
    bars(ax, values[far] / n, share[far], 0.85 / n, facecolor=MISS, edgecolor="white", hatch="//")
    gap = abs(seen) / n
    reach, top = 2.4 * gap, 1.15 * share.max()
    ax.set(xlim=(-reach, reach), ylim=(0, top), xlabel="A's sample error minus B's")
    ax.set_ylabel("share of the experiments")
    ax.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    percent_axis(ax)
    mark_truth(ax, 0, "true difference")
    for sign, name in ((-1, "A"), (1, "B")):
        text = f"{name} ahead by {gap:.2f}\nor more: {share[far & (sign * values > 0)].sum():.1%}"
        label(ax, sign * 0.68 * reach, 0.3 * top, text, ha="center", color=MISS)
    return Caption(
        f"Equal classifiers differ by {gap:.2f} or more in {share[far].sum():.0%} of tests",
        f"Each is tested on {n} examples of its own",
        "A bell-shaped histogram of differences around zero, with both tails hatched.",
    )


@plot(one_panel, height=3.8)
def power_curves(ax: Axes, sizes: ArrayLike, paired: ArrayLike, unpaired: ArrayLike) -> Caption:
    """The simulated power of a paired and an unpaired comparison, against the test set's size."""
    n, enough = np.asarray(sizes), []
    for name, power, look, colour in (
        ("one test set, paired", np.asarray(paired), "-o", BLUE),
        ("two test sets", np.asarray(unpaired), "--s", GREY),
    ):
        ax.plot(n, power, look, color=colour, clip_on=False)
        at = np.argmin(abs(power - 0.5))
        label(ax, n[at], power[at], name, offset=(10, -10), color=colour, weight="bold")
        reached = n[power >= _WANTED_POWER]
        enough.append(f"{reached[0]:,}" if reached.size else f"over {n[-1]:,}")
    ax.axhline(_WANTED_POWER, **PROMISE)
    label(ax, n[0], _WANTED_POWER, f"the usual aim, {_WANTED_POWER:.0%}", offset=(0, 4))
    ax.set(xscale="log", ylim=(0, 1), xlabel="examples in a test set (logarithmic)", ylabel="power")
    ax.set_xticks(n, [f"{size:,}" for size in n])
    ax.minorticks_off()
    percent_axis(ax)
    return Caption(
        "A small difference takes a large test set to find",
        f"Of the sizes tried, the first to reach the aim is {enough[0]} paired, "
        f"and {enough[1]} with two sets",
        "Two rising curves of power, the paired one well to the left of the other.",
    )
