"""Checks for the arguments that hold one number a class."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.stats import checks
from helpers.stats.checks import Floats


def checked_priors(priors: ArrayLike, **by_class: Any) -> Floats:
    """The priors, scaled to add up to exactly 1. Each of `by_class` must list the same classes."""
    given = np.atleast_1d(checks.numbers("priors", priors))
    if given.ndim > 1:
        raise ValueError(f"priors must be one number a class, but has shape {given.shape}.")
    checks.fractions("each of the priors", given)
    # What rounding each prior to three decimals can lose or add.
    if abs(given.sum() - 1) > min(0.0005 * given.size, 0.01) + 1e-12:
        raise ValueError(
            f"priors must add up to 1, but add up to {given.sum():.6g}. "
            "List every class, to three decimals or more, or divide the priors by their sum."
        )
    for name, values in by_class.items():
        shape = np.atleast_1d(checks.numbers(name, values)).shape
        if shape[-1] != given.size:
            raise ValueError(
                f"{name} has length {shape[-1]}, but priors has length {given.size}. "
                "Give one number a class, in the same order."
            )
        if len(shape) > 1 and name != "errors":
            raise ValueError(f"{name} must be one number a class, but has shape {shape}.")
    _require_one_order({**by_class, "priors": priors})
    return np.asarray(given / given.sum())


def _require_one_order(arguments: dict[str, Any]) -> None:
    # pandas sorts groupby by label and value_counts by count, and we pair by position.
    labels = {name: list(x.keys()) for name, x in arguments.items() if hasattr(x, "keys")}
    for name, order in labels.items():
        for other, other_order in labels.items():
            if order != other_order and set(order) == set(other_order):
                raise ValueError(
                    f"{name} and {other} list the classes in different orders. "
                    "Call .sort_index() on each."
                )


def require_examples(sizes: Floats, priors: Floats) -> None:
    checks.require(
        (sizes > 0) | (priors == 0),
        priors,
        "A class with prior {} has no examples in sizes, so its error is unknown. "
        "Test some, or give it prior 0 and rescale the rest.",
    )
