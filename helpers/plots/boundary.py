"""A line through two Gaussian classes, with its sample error and its true error."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon
from numpy.typing import NDArray

from helpers.experiments import two_clouds
from helpers.plots.picture import Caption, plot
from helpers.plots.style import BLUE, GREY, INK, MISS, ORANGE, TRUTH, label
from helpers.stats.checks import Floats


def _plane_and_curves(figure: Figure) -> tuple[Axes, Axes]:
    plane, curves = figure.subplots(1, 2)
    plane.set(xlim=(-4, 4), ylim=(-3.6, 3.6), xlabel="first feature", ylabel="second feature")
    plane.set(title="a test set; errors are ringed", aspect="equal")
    for sign, colour in ((-1, BLUE), (1, ORANGE)):
        for radius in (1, 2):
            centre = (sign * two_clouds.CENTRE, 0)
            plane.add_patch(Circle(centre, radius, color=colour, alpha=0.1, linewidth=0))
    curves.set(xlim=(-2, 2), ylim=(0, 0.8), xlabel="position of the line", ylabel="error")
    curves.plot([], [], label="true error", **TRUTH)
    curves.plot([], [], label="sample error", color=MISS, linewidth=1.6)
    curves.legend(loc="lower center", ncols=2, columnspacing=1, borderaxespad=0)
    return plane, curves


@plot(_plane_and_curves, height=4.3)
def line_and_errors(
    panels: tuple[Axes, Axes],
    points: Floats,
    is_right: NDArray[np.bool_],
    position: float,
    tilt: float,
) -> Caption:
    plane, curves = panels
    across = two_clouds.direction(tilt)
    along, foot = 20 * np.array([-across[1], across[0]]), position * across
    right_side = [foot - along, foot + along, foot + 20 * across]
    plane.add_artist(Polygon(right_side, facecolor=(0, 0, 0, 0.05), edgecolor=GREY, linewidth=2))
    wrong = (points @ across > position) != is_right
    plane.plot(*points[~is_right].T, "o", color=BLUE, markersize=5.5)
    plane.plot(*points[is_right].T, "^", color="#b87800", markersize=6)
    plane.plot(*points[wrong].T, "o", color=MISS, fillstyle="none", markersize=12, mew=1.3)
    label(plane, 0.02, 0.02, "says ●", coords="axes fraction", color=BLUE)
    label(
        plane, 0.98, 0.98, "says ▲", coords="axes fraction", color="#8a5a00", ha="right", va="top"
    )

    positions = np.linspace(-2, 2, 401)
    wrong_at = (points @ across > positions[:, None]) != is_right
    true_error = two_clouds.true_error(position, tilt)
    curves.plot(positions, two_clouds.true_error(positions, tilt), **TRUTH)
    curves.plot(positions, wrong_at.mean(axis=1), color=MISS, linewidth=1.6)
    curves.plot([position, position], [0.08, 0.8], color=GREY, linewidth=1)
    curves.plot(position, true_error, "D", color=INK, markersize=7, zorder=5, clip_on=False)
    curves.plot(position, wrong.mean(), "o", color=MISS, markersize=8, zorder=5, clip_on=False)
    return Caption(
        f"Sample error {wrong.mean():.3f}, true error {true_error:.3f}",
        f"The line misclassifies {wrong.sum()} of these {len(wrong)} examples",
        "Two overlapping classes split by a line, beside its smooth true error and its jagged "
        "sample error at every position.",
    )
