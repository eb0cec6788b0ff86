"""Exact coverage: where it comes from, and how it moves with p, n and the method."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.stats import binom

from helpers.plots.binomial import count_axes
from helpers.plots.marks import spans
from helpers.plots.picture import Caption, one_panel, plot
from helpers.plots.style import (
    GREY,
    INK,
    METHOD_COLOURS,
    MISS,
    PALE,
    PROMISE,
    label,
    method_label,
    percent_axis,
    round_up,
)
from helpers.stats.checks import Floats
from helpers.stats.coverage import exact_coverage
from helpers.stats.intervals import METHODS, error_interval
from helpers.stats.results import percent

_TEXTBOOK = METHOD_COLOURS["normal"]


def coverage_curve(
    n: int, method: str, confidence: float = 0.95, side: str = "two-sided"
) -> tuple[Floats, Floats]:
    """Coverage for p up to one half, taken on both sides of each jump so that no tooth is lost."""
    interval = error_interval(np.arange(n + 1), n, confidence=confidence, side=side, method=method)
    jumps = np.r_[interval.low, interval.high]
    p = np.sort(np.r_[np.linspace(0, 0.5, 251), jumps - 1e-9, jumps + 1e-9])
    p = p[(p > 0) & (p <= 0.5)]
    return p, exact_coverage(p, n, confidence=confidence, side=side, method=method)


@plot(count_axes, height=3.6)
def covering_counts(ax: Axes, p: float, n: int) -> Caption:
    """The binomial distribution, split by whether each count's textbook interval holds p."""
    r = np.arange(n + 1)
    chance, (low, high) = binom.pmf(r, n, p), error_interval(r, n, method="normal")
    below, above = high < p, low > p
    ax.bar(r[~below & ~above], chance[~below & ~above], color=PALE)
    ax.bar(r[below | above], chance[below | above], color="white", edgecolor=MISS, hatch="/////")
    ax.set_xlim(-0.6, binom.isf(1e-5, n, p) + 0.6)
    for x, align, side, word in ((0.01, "left", below, "low"), (1, "right", above, "high")):
        text = f"interval too {word}:\n{chance[side].sum():.2%}"
        label(ax, x, 0.35, text, coords="axes fraction", ha=align, color=MISS, backed=True)
    return Caption(
        f"The textbook's 95% interval covers {chance[~below & ~above].sum():.2%}",
        f"At p = {p:g} and n = {n}. Grey counts give an interval that holds p; hatched ones miss",
        "Binomial bars, hatched in both tails where the interval misses the true error.",
    )


def _coverage_axes(figure: Figure) -> Axes:
    ax = figure.add_subplot(ylabel="exact coverage")
    percent_axis(ax)
    ax.axhline(0.95, **PROMISE)
    label(ax, 1, 0.95, "promised", offset=(4, 0), coords=("axes fraction", "data"), va="center")
    return ax


@plot(_coverage_axes)
def coverage_against_p(ax: Axes, n: int) -> Caption:
    """The textbook interval's sawtooth in p."""
    p, coverage = coverage_curve(n, "normal")
    ax.plot(p, coverage, color=_TEXTBOOK, linewidth=1.6)
    ax.set(xlim=(0, 0.5), ylim=(0.5, 1), xlabel="true error p")
    allowed = (n * p * (1 - p) >= 5) & (n >= 30)
    if allowed.any():
        ax.axvspan(p[allowed][0], 0.5, color=PALE, alpha=0.25, linewidth=0)
        label(ax, 0.495, 0.52, "both rules of thumb hold", ha="right", color=GREY)
        worst = np.flatnonzero(allowed)[coverage[allowed].argmin()]
        ax.plot(p[worst], coverage[worst], "o", color=INK)
        text = f"{coverage[worst]:.1%} near p = {p[worst]:.3f}"
        label(ax, p[worst], coverage[worst], text, offset=(4, -16))
    short = np.average(coverage[1:] < 0.95, weights=np.diff(p))
    return Caption(
        f"The textbook interval falls short for {short:.0%} of true errors",
        f"With n = {n}. The curve mirrors itself above p = 0.5, and falls to 0 at the left edge",
        "A sawtooth of coverage against the true error, mostly below the promised 95%.",
    )


@plot(_coverage_axes, height=3.6)
def coverage_against_n(ax: Axes, p: float) -> Caption:
    """The textbook interval's sawtooth in n."""
    n = np.arange(20, 201)
    coverage = exact_coverage(p, n, method="normal")
    ax.plot(n, coverage, "-o", color=_TEXTBOOK, linewidth=0.8, markersize=2.5)
    ax.set(xlim=(18, 202), ylim=(coverage.min() - 0.01, 0.98), xlabel="test examples n")
    ax.locator_params("y", steps=[1, 2, 5, 10])
    # Only from n = 30, where the textbook vouches for its interval.
    before = np.where(n[:-1] >= 30, np.diff(coverage), 0).argmin()
    step = slice(before, before + 2)
    ax.plot(n[step], coverage[step], "-o", color=INK, markersize=5)
    return Caption(
        "One more example can make coverage worse",
        f"At p = {p:g}, it drops from {coverage[before]:.1%} with n = {n[before]} "
        f"to {coverage[before + 1]:.1%} with n = {n[before + 1]} (in black)",
        "A sawtooth of coverage against the size of the test set, creeping up towards 95%.",
    )


@plot(one_panel, height=3.1)
def five_intervals(ax: Axes, errors: int, n: int) -> Caption:
    """Each method's 95% interval for the same count."""
    names = sorted(METHODS, key=list(METHOD_COLOURS).index)
    intervals = [error_interval(errors, n, method=name) for name in names]
    for y, (low, high) in enumerate(intervals):
        spans(ax, y, low, high, color=METHOD_COLOURS[names[y]], linewidth=6)
        label(ax, low, y, f"{low:.3f}", offset=(-6, 0), ha="right", va="center")
        label(ax, high, y, f"{high:.3f}", offset=(6, 0), va="center")
    ax.plot([errors / n] * len(names), range(len(names)), "o", color=INK)
    ax.set_yticks(range(len(names)), [method_label(name) for name in names], color=INK)
    ax.set(ylim=(len(names) - 0.5, -0.5), xlabel="error")
    ax.margins(x=0.2)
    return Caption(
        "The better intervals lean towards one half",
        f"95% intervals for {errors} errors in {n}. The dot is the sample error",
        "Five intervals, one above another. Only the textbook's is centred on the sample error.",
    )


def _coverage_over_width(figure: Figure) -> tuple[Axes, Axes]:
    top, bottom = figure.subplots(2, sharex=True, height_ratios=(5, 2))
    top.set_ylabel("exact coverage")
    percent_axis(top)
    top.locator_params("y", steps=[1, 2, 5, 10], nbins=6)
    bottom.set(xlim=(0, 0.5), xlabel="true error p", ylabel="mean width")
    return top, bottom


@lru_cache(maxsize=8)
def _chances(n: int) -> tuple[Floats, Floats]:
    p = np.linspace(0, 0.5, 41)
    return p, binom.pmf(np.arange(n + 1), n, p[:, None])


@plot(_coverage_over_width, height=4.6)
def coverage_and_width(
    panels: tuple[Axes, Axes], method: str, rival: str, n: int, confidence: float
) -> Caption:
    top, bottom = panels
    depth = round_up(1.1 - confidence, (0.2, 0.5, 1))
    top.set_ylim(1 - depth, 1 + depth / 100)
    top.axhline(confidence, **PROMISE)
    label(top, 0.5, confidence, "promised", offset=(4, 0), va="center")
    rates, chances = _chances(n)
    lines = []
    for name, weight, height in ((method, 2.2, 0.15), (rival, 1.0, 0.04)):
        colour = METHOD_COLOURS[name]
        p, coverage = coverage_curve(n, name, confidence)
        low, high = error_interval(np.arange(n + 1), n, confidence=confidence, method=name)
        width = chances @ (high - low)
        top.plot(p, coverage, color=colour, linewidth=weight, zorder=1 + weight)
        bottom.plot(rates, width, color=colour, linewidth=weight)
        key = f"{'━━' if weight > 2 else '──'} {method_label(name)}"
        label(top, 0.76, height, key, coords="axes fraction", color=colour, backed=True)
        mean = np.average(coverage[1:] + coverage[:-1], weights=np.diff(p)) / 2
        lines.append(f"{mean:.1%} on average and {coverage.min():.0%} at worst")
    # Room for the widest method at 99%, so that a change of confidence shows as one of width.
    bottom.set_ylim(0, round_up(2.7 / np.sqrt(n), (0.25, 0.5, 1)))
    return Caption(
        f"{method_label(method)[0].upper()}{method_label(method)[1:]} covers {lines[0]}",
        f"The promise is {percent(confidence)}; {method_label(rival)} covers {lines[1]}",
        "Two methods' exact coverage against the true error, above their mean widths.",
    )
