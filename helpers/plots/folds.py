"""One run of Mitchell's procedure: the folds, both learners' errors, and the differences."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.plots.marks import spans
from helpers.plots.picture import Caption, plot
from helpers.plots.style import BLUE, GREY, INK, PALE, TRUTH, VERMILION, label, round_up
from helpers.plots.two_classifiers import A_COLOUR, B_COLOUR
from helpers.stats.checks import Floats
from helpers.stats.folds import paired_t_test
from helpers.stats.significance import pvalue_text

_LOOKS = {"A": ("o", A_COLOUR), "B": ("s", B_COLOUR)}
# Each interval's height and colour. The folds fill the heights from 0 to 1.
_INTERVALS = {"plain t": (1.12, VERMILION), "corrected t": (1.24, BLUE)}


def _three_columns(figure: Figure) -> tuple[Axes, Axes, Axes]:
    data, errors, gaps = figure.subplots(1, 3, width_ratios=(2, 3, 4), sharey=True)
    data.set(xlim=(0, 1), ylim=(1.32, -0.1), xticks=[], yticks=[], xlabel="the examples")
    data.set_ylabel("a row for each fold", y=0.57)
    errors.set(xlabel="error on the test set")
    gaps.set(xlabel="δ: A's error minus B's")
    gaps.axvline(0, color=PALE, linewidth=1)
    for ax in (data, errors, gaps):
        ax.spines["left"].set_visible(False)
    data.spines["bottom"].set_visible(False)
    label(data, 0, -0.04, "■ test", color=INK)
    label(data, 0.5, -0.04, "■", color=PALE)
    label(data, 0.5, -0.04, "train", offset=(14, 0), color=GREY)
    across = errors.get_yaxis_transform()
    for x, (name, (marker, colour)) in zip((0.35, 0.55), _LOOKS.items(), strict=True):
        errors.plot(x, -0.06, marker, color=colour, transform=across)
        label(errors, x, -0.04, name, offset=(7, 0), coords=across)
    for name, (y, colour) in _INTERVALS.items():
        label(
            errors,
            1,
            y,
            f"95% interval, {name}",
            coords=across,
            ha="right",
            va="center",
            color=colour,
        )
    return data, errors, gaps


@plot(_three_columns, height=4.4)
def fold_differences(
    panels: tuple[Axes, Axes, Axes], errors_a: Floats, errors_b: Floats, truth: float
) -> Caption:
    data, errors, gaps = panels
    k, differences = len(errors_a), errors_a - errors_b
    y, size = (np.arange(k) + 0.5) / k, min(6.5, 140 / k)
    spans(data, y, 0, 1, color=PALE, linewidth=min(14, 120 / k))
    spans(data, y, y - 0.5 / k, y + 0.5 / k, color=INK, linewidth=min(14, 120 / k))
    spans(errors, y, errors_a, errors_b, color=PALE, linewidth=1.5)
    for values, (marker, colour) in ((errors_b, _LOOKS["B"]), (errors_a, _LOOKS["A"])):
        errors.plot(values, y, marker, color=colour, markersize=size, mew=0, clip_on=False)
    gaps.plot(differences, y, "D", color=GREY, markersize=0.8 * size, mew=0, clip_on=False)
    gaps.axvline(truth, **TRUTH)
    label(gaps, truth, -0.04, f"true difference {truth:z.3f}", ha="center", backed=True)
    plain, corrected = (paired_t_test(differences, test_to_train=r) for r in (0, 1 / (k - 1)))
    limits = [list(result.interval or []) for result in (plain, corrected)]
    for (low, high), (height, colour) in zip(limits, _INTERVALS.values(), strict=True):
        spans(gaps, height, low, high, color=colour, linewidth=7)
    reach = round_up(np.nanmax(np.abs([*differences, *limits[1], truth])), (0.35, 0.65, 1))
    gaps.set_xlim(-1.03 * reach, 1.03 * reach)
    errors.set_xlim(-0.02, round_up(max(*errors_a, *errors_b), (0.55, 1)))
    mean = differences.mean()
    heights = [height for height, _ in _INTERVALS.values()]
    gaps.plot([mean, mean], heights, "o", color="white", mec=INK, zorder=5)
    if plain.pvalue < 0.05:
        verdict = f"finds {'A' if mean < 0 else 'B'} better"
    else:
        verdict = "cannot tell which is better"
    return Caption(
        f"Mitchell's procedure {verdict} ({pvalue_text(plain.pvalue)})",
        f"The mean difference on {k} folds is {mean:z.3f}. "
        f"With the correction for overlap, {pvalue_text(corrected.pvalue)}",
        "For each fold: its test set, both learners' errors and their difference. "
        "Below, two intervals for the mean difference.",
    )
