"""The lessons' pictures. Each function returns one that shows itself and has `.save(path)`."""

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
from helpers.plots.reasoning import flat_prior_posterior, turning_it_round
from helpers.plots.repeated import intervals_from_counts, stacked_intervals
from helpers.plots.samples import digit_mistakes, sample_errors, winners_errors
from helpers.plots.stratified import candidate_lines

__all__ = [
    "approximation_gaps",
    "bound_failures",
    "candidate_lines",
    "coverage_against_n",
    "coverage_against_p",
    "covering_counts",
    "digit_mistakes",
    "five_intervals",
    "flat_prior_posterior",
    "intervals_from_counts",
    "learned_boundaries",
    "likelihood",
    "sample_errors",
    "simulated_and_exact",
    "stacked_intervals",
    "turning_it_round",
    "variance_by_allocation",
    "winners_errors",
]
