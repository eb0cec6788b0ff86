"""The lessons' pictures. Each function returns one that shows itself and has `.save(path)`."""

from helpers.plots.alarms import alarm_rates
from helpers.plots.allocation import variance_by_allocation
from helpers.plots.binomial import approximation_gaps, likelihood, simulated_and_exact
from helpers.plots.bounds import bound_failures
from helpers.plots.coverage import (
    coverage_against_n,
    coverage_against_p,
    covering_counts,
    five_intervals,
)
from helpers.plots.learned import learned_boundaries
from helpers.plots.power import gaps_by_luck, power_curves
from helpers.plots.reasoning import flat_prior_posterior, turning_it_round
from helpers.plots.repeated import intervals_from_counts, stacked_intervals
from helpers.plots.samples import digit_mistakes, sample_errors, winners_errors
from helpers.plots.stratified import candidate_lines
from helpers.plots.two_classifiers import two_intervals_and_their_difference

__all__ = [
    "alarm_rates",
    "approximation_gaps",
    "bound_failures",
    "candidate_lines",
    "coverage_against_n",
    "coverage_against_p",
    "covering_counts",
    "digit_mistakes",
    "five_intervals",
    "flat_prior_posterior",
    "gaps_by_luck",
    "intervals_from_counts",
    "learned_boundaries",
    "likelihood",
    "power_curves",
    "sample_errors",
    "simulated_and_exact",
    "stacked_intervals",
    "turning_it_round",
    "two_intervals_and_their_difference",
    "variance_by_allocation",
    "winners_errors",
]
