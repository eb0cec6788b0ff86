"""Two pictures of what an interval claims."""

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import beta, norm

from helpers.plots.marks import spans
from helpers.plots.picture import Caption, one_panel, plot
from helpers.plots.style import GREY, INK, MISS, PALE, label, mark_truth
from helpers.stats.critical_values import z_value
from helpers.stats.intervals import error_interval


@plot(one_panel, height=4.0)
def turning_it_round(ax: Axes, p: float, n: int) -> Caption:
    """An estimate lies within zσ of the truth exactly when the truth lies within zσ of it."""
    sigma, z = np.sqrt(p * (1 - p) / n), z_value()
    reach, x = z * sigma, p + sigma * np.linspace(-4, 4, 400)
    ax.set(xlim=(p - 4.8 * sigma, p + 4.8 * sigma), ylim=(-1.05, 1.25), yticks=[], xlabel="error")
    ax.spines["left"].set_visible(False)
    ax.axvspan(p - reach, p + reach, color=PALE, alpha=0.3, linewidth=0)
    ax.plot(x, norm.pdf(x, p, sigma) / norm.pdf(0, 0, sigma), color=GREY)
    label(ax, p + 2.1 * sigma, 0.3, "where sample\nerrors fall", color=GREY)
    label(ax, p - reach, 1.0, f"95% land in\nthe shaded zone,\np ± {z:.2f}σ ", ha="right", va="top")
    for y, distance in ((-0.25, 0.6), (-0.55, -1.6), (-0.85, 2.6)):
        estimate, hit = p + distance * sigma, abs(distance) <= z
        colour = INK if hit else MISS
        spans(ax, y, estimate - reach, estimate + reach, color=colour)
        ax.plot(estimate, y, "o" if hit else "x", color=colour, markersize=8, mew=2)
        text = "in the zone: reaches p" if hit else "outside: misses p"
        # Each label goes on the side of the zone that its bar leaves free.
        side = -1 if distance > 0 else 1
        align = "left" if side > 0 else "right"
        label(ax, p + side * 2.1 * sigma, y, text, ha=align, va="center", color=colour)
    mark_truth(ax, p, "true error p")
    return Caption(
        "If the estimate is near the truth, the truth is near the estimate",
        f"Three possible sample errors, each with a bar of ± {z:.2f}σ",
        "A bell curve round the true error, over three bars as wide as its central zone.",
    )


@plot(one_panel, height=3.6)
def flat_prior_posterior(ax: Axes, errors: int, n: int) -> Caption:
    """Belief about the true error after a flat prior, and its share in the textbook interval."""
    belief, p = beta(errors + 1, n - errors + 1), np.linspace(0, 1, 1001)
    low, high = error_interval(errors, n, method="normal")
    peak = belief.pdf(errors / n)
    ax.plot(p, belief.pdf(p), color=INK)
    ax.plot([0, 1], [1, 1], color=GREY, linewidth=1.5)
    ax.fill_between(p, belief.pdf(p), where=(low <= p) & (p <= high), color=PALE, linewidth=0)
    label(ax, 1, 1, "before the test: the flat prior", offset=(0, 5), ha="right", color=GREY)
    label(ax, errors / n, peak, "after the test: the posterior", offset=(22, -4))
    ax.set(xlim=(0, 1), ylim=(0, 1.1 * peak), xlabel="true error p", ylabel="density of belief")
    inside = belief.cdf(high) - belief.cdf(low)
    return Caption(
        f"With a flat prior, {inside:.1%} of belief lies in the interval",
        f"Shaded: the textbook's 95% interval for {errors} errors in {n}, {low:.3f} to {high:.3f}",
        "A flat prior and a humped posterior, with the textbook interval shaded.",
    )
