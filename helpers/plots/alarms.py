"""The laboratory's picture: how often each test declares a difference."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers.experiments.laboratory import LEVEL, TESTS, Alarms
from helpers.experiments.rivals import EXAMPLES, expected_error
from helpers.plots.marks import spans
from helpers.plots.picture import Caption, plot
from helpers.plots.style import GREY, INK, MISS, PROMISE, SKY, label
from helpers.stats.intervals import error_interval

# The three families of tests stand a little apart.
_ROWS = np.arange(len(TESTS)) + 0.4 * (np.arange(len(TESTS)) // 3)
_HEADER, _FALSE_ALARMS, _POWER = -0.85, 1.24, 1.44
_FAULTY = "#e3a3ae"
_TOO_MANY = 1.5 * LEVEL


def _table(figure: Figure) -> Axes:
    ax = figure.add_subplot(xlim=(0, _POWER), ylim=(_ROWS[-1] + 0.6, -1.3))
    ax.set_yticks(_ROWS, list(TESTS), color=INK)
    ax.tick_params(axis="y", length=0)
    ax.set_xticks(np.linspace(0, 1, 6))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set_xlabel("data sets on which the test declares a difference", x=0.5 / _POWER)
    ax.spines["bottom"].set_bounds(0, 1)
    ax.spines["left"].set_visible(False)
    ax.axvline(LEVEL, **PROMISE)
    label(ax, LEVEL, _HEADER, f"promised {LEVEL:.0%}", offset=(4, 0), va="center")
    ax.text(_FALSE_ALARMS, _HEADER, "false alarms", ha="right", va="center", color=GREY)
    return ax


@plot(_table, height=4.5)
def alarm_rates(ax: Axes, equal: Alarms, unequal: Alarms | None = None) -> Caption:
    """False alarms when the learners are `equal`, and power when they are `unequal`, if given."""
    shown = unequal or equal
    false = np.array(list(equal.rates.values()))
    rate = error_interval(list(shown.counts.values()), shown.data_sets)
    faulty = false > _TOO_MANY
    for rows, colour in ((faulty, _FAULTY), (~faulty, SKY)):
        spans(ax, _ROWS[rows], 0, rate.estimate[rows], color=colour, linewidth=15)
    spans(ax, _ROWS, rate.low, rate.high, color=INK, linewidth=2)
    ax.axvline(LEVEL, **PROMISE)  # again, over the bars
    for y, is_faulty, false_rate, power in zip(_ROWS, faulty, false, rate.estimate, strict=True):
        text = f"{'× ' if is_faulty else ''}{false_rate:.1%}"
        ax.text(_FALSE_ALARMS, y, text, ha="right", va="center", color=MISS if is_faulty else INK)
        if unequal:
            ax.text(_POWER, y, f"{power:.1%}", ha="right", va="center")
    if unequal:
        ax.text(_POWER, _HEADER, "power", ha="right", va="center", color=GREY)
    a, b = (expected_error(s, EXAMPLES * 9 // 10) for s in (shown.signal_a, shown.signal_b))
    worst, honest = false.max(), rate.estimate[~faulty]
    if not unequal:
        finding = f"The learners are equal, yet one test cries wolf {worst:.0%} of the time"
    elif honest.size:
        finding = f"A is better. Of the tests with no ×, the best has power {honest.max():.0%}"
    else:
        finding = "A is better, but here no test keeps its promise"
    return Caption(
        finding,
        f"A errs {a:.1%}, B {b:.1%}. {shown.data_sets:,} data sets. "
        f"Black: 95% intervals. ×: over {_TOO_MANY:.1%} false alarms",
        "A bar for each of eight tests, beside a table of false alarms and power.",
    )
