"""What an interval function returns, and how it reads."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

# A float, or an array where the arguments were arrays.
Numbers: TypeAlias = Any

_PROPER_NAMES = {
    "wilson": "Wilson",
    "agresti-coull": "Agresti-Coull",
    "jeffreys": "Jeffreys",
    "newcombe": "Newcombe",
    "tango": "Tango",
}


def plain(values: ArrayLike) -> Numbers:
    """A Python float for one number, which prints alike under every NumPy; else an array."""
    array = np.asarray(values, dtype=float)
    return array if array.ndim else float(array)


def percent(confidence: float) -> str:
    return f"{100 * confidence:.12g}%"


def method_name(method: str) -> str:
    return _PROPER_NAMES.get(method, method)


def with_cautions(sentence: str, cautions: tuple[str, ...]) -> str:
    return "\n".join([sentence, *(f"Caution: {caution}" for caution in cautions)])


def decimals_for(*values: float) -> int:
    """Three decimals, or enough to tell the values from each other, and from 0 and 1."""
    gaps = np.diff(np.unique([0, 1, *values]))
    gaps = gaps[gaps > 1e-12]
    return max(3, math.ceil(-math.log10(gaps.min() / 5)))


@dataclass(frozen=True, repr=False)
class Interval:
    """An estimate with its confidence limits. It unpacks as `low, high`.

    `cautions` names, in words, the method's assumptions that the data break.
    """

    estimate: Numbers
    low: Numbers
    high: Numbers
    confidence: float
    side: str
    method: str
    cautions: tuple[str, ...] = ()
    _subject: str = field(default="Error", kw_only=True)

    def __iter__(self) -> Iterator[Numbers]:
        return iter((self.low, self.high))

    def __repr__(self) -> str:
        text = self._summary() if np.ndim(self.low) else self._sentence()
        return with_cautions(text, self.cautions)

    def _kind(self) -> str:
        noun = "interval" if self.side == "two-sided" else f"{self.side} bound"
        return f"{percent(self.confidence)} {noun}"

    def _sentence(self) -> str:
        decimals = decimals_for(self.estimate, self.low, self.high)
        estimate, low, high = (f"{x:z.{decimals}f}" for x in (self.estimate, *self))
        if math.isnan(self.low) or math.isnan(self.high):
            return f"{self._subject} {estimate}, with no {self._kind()}."
        limits = {"two-sided": f"{low} to {high}", "upper": high, "lower": low}[self.side]
        return f"{self._subject} {estimate}, {self._kind()} {limits} ({method_name(self.method)})."

    def _summary(self) -> str:
        text = f"{np.size(self.low):,} estimates, each with a {self._kind()}"
        text += f" ({method_name(self.method)})"
        if not np.size(self.low):
            return f"{text}."
        return (
            f"{text}: from {np.min(self.estimate):z.3f} to {np.max(self.estimate):z.3f}, "
            f"mean width {np.mean(self.high - self.low):.3f}."
        )
