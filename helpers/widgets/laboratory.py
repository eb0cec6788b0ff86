"""Lesson 09: the laboratory that tests the tests."""

from functools import cache

from helpers.experiments.laboratory import Laboratory
from helpers.plots.alarms import alarm_rates
from helpers.plots.picture import Picture
from helpers.stats import checks
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer

_DATA_SETS = 2000
_STEP, _MOST_SIGNAL, _MOST_ADVANTAGE = 0.05, 0.5, 0.3


def _nearest_level(signal: float) -> float:
    """A slider's readout takes typed values, which may fall between its steps."""
    return round(round(signal / _STEP) * _STEP, 2)


def _levels(most: float) -> list[float]:
    return [_nearest_level(step * _STEP) for step in range(round(most / _STEP) + 1)]


def false_alarm_laboratory(*, rng: checks.Seed = 0) -> Explorer:
    """Eight tests of two learners on 2,000 data sets: their false alarms, and their power."""
    generator = checks.generator(rng)
    # Every setting of the sliders is trained at once, so that they move smoothly.
    signals = _levels(_MOST_SIGNAL + _MOST_ADVANTAGE), _levels(_MOST_SIGNAL)
    alarms = cache(Laboratory(*signals, _DATA_SETS, generator).alarms)

    def run_again() -> None:
        nonlocal alarms
        alarms = cache(Laboratory(*signals, _DATA_SETS, generator).alarms)

    def view(signal: float, advantage: float) -> Picture:
        a, b = _nearest_level(signal + advantage), _nearest_level(signal)
        return alarm_rates(alarms(b, b), alarms(a, b) if a > b else None)

    settings = {
        "signal": controls.slider("signal for both", 0.35, 0, _MOST_SIGNAL, _STEP),
        "advantage": controls.slider("extra signal for A", 0, 0, _MOST_ADVANTAGE, _STEP),
    }
    return Explorer(view, settings, {"Fresh data sets": run_again})
