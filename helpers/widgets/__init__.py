"""The lessons' widgets. Each function returns one, with the settings that its lesson starts on."""

from helpers.widgets.approximation import normal_approximation
from helpers.widgets.belts import confidence_belts
from helpers.widgets.boundary import decision_boundary
from helpers.widgets.coverage import coverage_by_method
from helpers.widgets.planning import size_planner
from helpers.widgets.repeated import repeated_experiment
from helpers.widgets.retest import retesting
from helpers.widgets.tails import one_or_two_sides

__all__ = [
    "confidence_belts",
    "coverage_by_method",
    "decision_boundary",
    "normal_approximation",
    "one_or_two_sides",
    "repeated_experiment",
    "retesting",
    "size_planner",
]
