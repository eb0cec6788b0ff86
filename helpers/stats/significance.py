"""What a significance test returns, and how it reads."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from helpers.stats.results import Interval, Numbers, with_cautions


def pvalue_text(pvalue: float) -> str:
    if math.isnan(pvalue):
        return "no p-value"
    return "p < 0.0001" if pvalue < 0.0001 else f"p = {pvalue:.3g}"


@dataclass(frozen=True, repr=False)
class Significance:
    """A test of "the true difference is zero". `interval` is None where the test has none.

    `cautions` names, in words, the method's assumptions that the data break.
    """

    statistic: Numbers
    pvalue: Numbers
    method: str
    interval: Interval | None = None
    cautions: tuple[str, ...] = ()
    _symbol: str = field(default="", kw_only=True)

    def __repr__(self) -> str:
        if np.ndim(self.pvalue):
            return with_cautions(f"{self.pvalue.size:,} p-values ({self.method}).", self.cautions)
        text = pvalue_text(self.pvalue)
        if self._symbol and not math.isnan(self.statistic):
            text = f"{self._symbol} = {self.statistic:z.2f}, {text}"
        if self.interval is None:
            return with_cautions(f"{text} ({self.method}).", self.cautions)
        if self.interval.side != "two-sided":
            text += " (one-sided)"
        return with_cautions(f"{replace(self.interval, cautions=())}\n{text}.", self.cautions)
