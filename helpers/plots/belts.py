"""Highleyman's chart of confidence belts, computed from the binomial tail sums."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from helpers.plots.picture import Caption, plot
from helpers.plots.style import GREY, INK, METHOD_COLOURS, PALE, label
from helpers.stats.checks import Floats
from helpers.stats.intervals import error_interval, limits

_RATES = (1 - np.cos(np.linspace(0, np.pi, 81))) / 2  # denser at the ends, where the belts bend
_CHARTED = ((10, 0.30), (20, 0.40), (50, 0.50), (250, 0.62))  # n, and where its label goes
_BELT_NAME: dict[str, Any] = {"ha": "right", "va": "bottom", "color": GREY, "size": 10}


def _belt(rates: Floats, n: int) -> tuple[Floats, Floats]:
    return limits(rates * n, n, 0.025, "two-sided", "exact")


def _chart(figure: Figure) -> Axes:
    ax = figure.add_subplot(xlim=(0, 1), ylim=(0, 1), xlabel="sample error", ylabel="true error")
    for n, at in _CHARTED:
        ax.plot(_RATES, np.transpose(_belt(_RATES, n)), color=PALE, linewidth=1.1)
        label(ax, at, float(_belt(np.array(at), n)[1]), f"{n}", offset=(-3, 2), **_BELT_NAME)
    label(ax, 0.99, 0.03, "grey belts are marked with their n", ha="right", color=GREY)
    return ax


@plot(_chart, height=4.6)
def confidence_belts(ax: Axes, errors: int, n: int) -> Caption:
    """The 95% belt for n examples, read at the given count."""
    colour, rate = METHOD_COLOURS["exact"], errors / n
    floor, ceiling = _belt(_RATES, n)
    outline = np.column_stack([np.r_[_RATES, _RATES[::-1]], np.r_[floor, ceiling[::-1]]])
    ax.add_artist(Polygon(outline, facecolor=(colour, 0.15), edgecolor=colour, linewidth=2))
    low, high = error_interval(errors, n, method="exact")
    ax.plot([rate, rate, 0, np.nan, rate, 0], [0, low, low, np.nan, high, high], color=INK, lw=0.9)
    ax.plot([rate, rate], [low, high], "-o", color=INK, linewidth=3, markersize=5, clip_on=False)
    return Caption(
        f"{errors} of {n} wrong: the belt gives {low:.3f} to {high:.3f}",
        f"Go up from the sample error {rate:.3f} to the two edges of the 95% belt, then left",
        "Nested lens-shaped belts of true error against sample error, narrower for larger n.",
    )
