"""The verdict on two learners, and how it reads."""

import math
from dataclasses import dataclass

from helpers.stats.checks import Floats
from helpers.stats.folds import ROUNDING
from helpers.stats.results import decimals_for, percent, with_cautions
from helpers.stats.significance import Significance, pvalue_text


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Comparison(Significance):
    """A test's result, with the `differences` that it was given: A's error minus B's, by fold."""

    differences: Floats
    _names: tuple[str, str]
    _confidence: float

    def __repr__(self) -> str:
        a, b = self._names
        mean = float(self.differences.mean())
        # A 5×2 test does not look at the mean, and can reject where that points neither way.
        agrees = abs(mean) > ROUNDING and (self._symbol == "F" or mean * self.statistic > 0)
        if self.pvalue < 1 - self._confidence and agrees:
            better, worse = (a, b) if mean < 0 else (b, a)
            verdict = f"{better} is better than {worse}, at {percent(self._confidence)} confidence"
        else:
            verdict = f"The data cannot tell whether {a} or {b} is better"
        limits = tuple(self.interval or ())
        decimals = decimals_for(mean, *limits)
        size = f"A's error minus B's is {mean:z.{decimals}f}"
        if limits and not math.isnan(limits[0]) and limits[0] != limits[1]:
            low, high = (f"{limit:z.{decimals}f}" for limit in limits)
            size += f", {percent(self._confidence)} interval {low} to {high}"
        test = f"{self.method} on {self.differences.size:,} folds, {pvalue_text(self.pvalue)}"
        return with_cautions(f"{verdict}:\n{size} ({test}).", self.cautions)
