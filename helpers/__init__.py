"""True Error: how good is a classifier, really?

>>> error_interval(12, 40)
Error 0.300, 95% interval 0.181 to 0.454 (Wilson).
"""

from helpers.experiments.repeat import repeat_experiment
from helpers.stats.counting import count_disagreements, count_errors, sample_error
from helpers.stats.coverage import exact_coverage
from helpers.stats.critical_values import t_value, z_value
from helpers.stats.intervals import error_interval
from helpers.stats.planning import sample_size
from helpers.stats.results import Interval

__all__ = [
    "Interval",
    "count_disagreements",
    "count_errors",
    "error_interval",
    "exact_coverage",
    "repeat_experiment",
    "sample_error",
    "sample_size",
    "t_value",
    "z_value",
]
