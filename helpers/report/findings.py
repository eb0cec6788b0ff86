"""What a report holds."""

from dataclasses import dataclass
from typing import Any

from helpers.stats.results import Interval


@dataclass(frozen=True)
class Classifier:
    """`by_class` maps each true label to (errors, examples). `stratified` needs priors."""

    name: str
    errors: int
    interval: Interval
    by_class: dict[str, tuple[int, int]]
    stratified: Interval | None


@dataclass(frozen=True)
class Comparison:
    """A's error minus B's. `interval` and `pvalue` are both adjusted for the number of pairs."""

    a: str
    b: str
    only_a_wrong: int
    only_b_wrong: int
    interval: Interval
    pvalue: float

    @property
    def better(self) -> str | None:
        """The one with the lower true error, or None if the interval holds zero."""
        return self.b if self.interval.low > 0 else self.a if self.interval.high < 0 else None


@dataclass(frozen=True, repr=False)
class Findings:
    n: int
    truth: str
    classifiers: tuple[Classifier, ...]
    comparisons: tuple[Comparison, ...]
    priors: dict[str, float] | None
    cautions: tuple[str, ...]
    unused: tuple[str, ...]
    origin: str

    @property
    def confidence(self) -> float:
        return self.classifiers[0].interval.confidence

    def to_dict(self) -> dict[str, Any]:
        """What `true-error report --json` prints."""

        def numbers(estimate: str, interval: Interval) -> dict[str, float]:
            return {estimate: interval.estimate, "low": interval.low, "high": interval.high}

        return {
            "n": self.n,
            "classifiers": [
                {"name": c.name, "errors": c.errors, **numbers("error", c.interval)}
                | ({"stratified": numbers("error", c.stratified)} if c.stratified else {})
                for c in self.classifiers
            ],
            "comparisons": [
                {"a": c.a, "b": c.b, **numbers("difference", c.interval), "pvalue": c.pvalue}
                for c in self.comparisons
            ],
            "cautions": list(self.cautions),
        }
