"""What a margin costs in test examples."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.picture import Caption, plot
from helpers.plots.style import GREY, METHOD_COLOURS, label, method_label
from helpers.stats import checks
from helpers.stats.planning import margin_at, sample_size
from helpers.stats.results import percent

_SIZES = np.geomspace(1, 100_000, 50)
_LOOKS = {"exact": ("-.", "^"), "wilson": ("-", "o"), "normal": ("--", "s")}


def _log_axes(figure: Figure) -> Axes:
    ax = figure.add_subplot(xscale="log", yscale="log", xlim=(0.004, 0.25), ylim=(1, 100_000))
    ax.set(xlabel="margin (logarithmic)", ylabel="test examples (logarithmic)")
    ax.set_xticks([0.005, 0.01, 0.02, 0.05, 0.1, 0.2])
    ax.minorticks_off()
    ax.xaxis.set_major_formatter("±{x:g}")
    ax.yaxis.set_major_formatter("{x:,.0f}")
    ax.grid(color="#e6e9ec")
    return ax


@plot(_log_axes)
def size_against_margin(
    ax: Axes, margin: float, expected_error: float, confidence: float
) -> Caption:
    ax.axvline(margin, color=GREY, linewidth=1)
    tail, needed = checks.tail(confidence, "two-sided"), {}
    for row, (method, (dashes, marker)) in enumerate(_LOOKS.items()):
        colour = METHOD_COLOURS[method]
        margins = margin_at(_SIZES, expected_error, tail, "two-sided", method)
        needed[method] = sample_size(
            margin, confidence=confidence, expected_error=expected_error, method=method
        )
        ax.plot(margins, _SIZES, dashes, color=colour)
        ax.plot(margin, needed[method], marker, color=colour, markersize=8, clip_on=False)
        ax.plot(0.7, 0.94 - 0.08 * row, marker, color=colour, markersize=8, transform=ax.transAxes)
        text = f"{method_label(method)}: {needed[method]:,}"
        at = (0.72, 0.94 - 0.08 * row)
        label(ax, *at, text, coords="axes fraction", color=colour, va="center", backed=True)
    return Caption(
        f"A margin of ±{margin:g} takes {needed['wilson']:,} examples by Wilson's method",
        f"For {percent(confidence)} confidence, if the sample error turns out {expected_error:g}",
        "The size of the test set against the margin, for three methods, on logarithmic axes.",
    )
