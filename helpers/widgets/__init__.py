"""The lessons' widgets. Each function returns one, with the settings that its lesson starts on."""

from helpers.widgets.allocation import random_or_stratified
from helpers.widgets.approximation import normal_approximation
from helpers.widgets.belts import confidence_belts
from helpers.widgets.boundary import decision_boundary
from helpers.widgets.coverage import coverage_by_method
from helpers.widgets.folds import folds_and_differences
from helpers.widgets.laboratory import false_alarm_laboratory
from helpers.widgets.learned import design_size_and_dimension
from helpers.widgets.own_file import upload_report
from helpers.widgets.pairing import paired_against_unpaired
from helpers.widgets.planning import size_planner
from helpers.widgets.repeated import repeated_experiment
from helpers.widgets.retest import retesting
from helpers.widgets.stratified import stratified_coverage
from helpers.widgets.tails import one_or_two_sides

__all__ = [
    "confidence_belts",
    "coverage_by_method",
    "decision_boundary",
    "design_size_and_dimension",
    "false_alarm_laboratory",
    "folds_and_differences",
    "normal_approximation",
    "one_or_two_sides",
    "paired_against_unpaired",
    "random_or_stratified",
    "repeated_experiment",
    "retesting",
    "size_planner",
    "stratified_coverage",
    "upload_report",
]
