"""True Error: how good is a classifier, really?

>>> error_interval(12, 40)
Error 0.300, 95% interval 0.181 to 0.454 (Wilson).
"""

from helpers.experiments.repeat import repeat_experiment
from helpers.stats.allocation import (
    neyman_allocation,
    proportional_allocation,
    random_variance,
    stratified_variance,
)
from helpers.stats.counting import count_disagreements, count_errors, sample_error
from helpers.stats.coverage import exact_coverage
from helpers.stats.critical_values import t_value, z_value
from helpers.stats.differences import difference_interval
from helpers.stats.folds import five_by_two_test, paired_t_test
from helpers.stats.intervals import error_interval
from helpers.stats.paired import mcnemar_test, paired_difference_interval
from helpers.stats.planning import sample_size
from helpers.stats.results import Interval
from helpers.stats.stratified import stratified_interval

__all__ = [
    "Interval",
    "count_disagreements",
    "count_errors",
    "difference_interval",
    "error_interval",
    "exact_coverage",
    "five_by_two_test",
    "mcnemar_test",
    "neyman_allocation",
    "paired_difference_interval",
    "paired_t_test",
    "proportional_allocation",
    "random_variance",
    "repeat_experiment",
    "sample_error",
    "sample_size",
    "stratified_interval",
    "stratified_variance",
    "t_value",
    "z_value",
]
