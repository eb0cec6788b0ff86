"""Argument checks for the public functions. Each error names the argument and the fix."""

from collections.abc import Collection
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Seed: TypeAlias = int | np.random.Generator | None

MAX_N = 1_000_000_000
SIDES = ("two-sided", "upper", "lower")


def require(holds: ArrayLike, values: ArrayLike, message: str) -> None:
    """Raise unless `holds` everywhere. `{}` in the message stands for the first offender."""
    if not np.all(holds):
        offender = np.broadcast_to(values, np.shape(holds))[~np.asarray(holds)][0]
        raise ValueError(message.format(f"{offender:.12g}"))


def numbers(name: str, value: ArrayLike) -> Floats:
    """`value` as an array of finite floats."""
    try:
        given = np.asarray(value)
        # astype alone would take "12" for 12, and True for 1.
        is_text = given.dtype.kind == "O" and any(isinstance(item, str) for item in given.flat)
        if is_text or given.dtype.kind not in "iufO":
            raise TypeError
        floats = given.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must be a number or numbers, but got {value!r:.60}.") from None
    require(
        np.isfinite(floats),
        floats,
        f"{name} is missing or not finite ({{}}). Give a number, or leave that case out.",
    )
    return floats


def single(name: str, values: Floats) -> float:
    if values.ndim:
        raise ValueError(f"{name} must be one number, but got {values.size} in a list or array.")
    return float(values)


def counts(name: str, value: ArrayLike, *, least: int = 0, most: int = MAX_N) -> Floats:
    """Whole numbers from `least` to `most`. 12.0 is a count, and so is 0.07 * 100."""
    given = numbers(name, value)
    whole = np.round(given)
    require(
        np.abs(given - whole) <= 1e-12 * np.abs(whole),
        given,
        f"{name} must be a count, a whole number, but got {{}}. "
        "If that is a rate, multiply it by the number of examples and round.",
    )
    require(whole >= least, whole, f"{name} must be at least {least}, but got {{}}.")
    require(whole <= most, whole, f"{name} can be at most {most:,}, but got {{}}.")
    return whole + 0.0  # turns -0.0 into 0.0


def count(name: str, value: ArrayLike, *, least: int = 0, most: int = MAX_N) -> int:
    return int(single(name, counts(name, value, least=least, most=most)))


def broadcast(**arrays: Floats) -> tuple[Floats, ...]:
    try:
        return tuple(np.broadcast_arrays(*arrays.values()))
    except ValueError:
        shapes = " and ".join(f"{name} has shape {a.shape}" for name, a in arrays.items())
        raise ValueError(f"{shapes}. Give them one length, or a single number.") from None


def errors_in(
    errors: ArrayLike, n: ArrayLike, names: tuple[str, str] = ("errors", "n")
) -> tuple[Floats, Floats]:
    """Counts of errors and of examples, broadcast together."""
    errors_name, n_name = names
    r, size = broadcast(
        **{errors_name: counts(errors_name, errors), n_name: counts(n_name, n, least=1)}
    )
    require(
        r <= size,
        r,
        f"{errors_name} ({{}}) is more than {n_name}. "
        "Give the number of errors first, then the number of examples.",
    )
    return r, size


def fractions(name: str, value: ArrayLike) -> Floats:
    given = numbers(name, value)
    require(
        (given >= 0) & (given <= 1),
        given,
        f"{name} must be a fraction from 0 to 1, but got {{}}. For 30%, write 0.3.",
    )
    return given


def fraction(name: str, value: ArrayLike) -> float:
    return single(name, fractions(name, value))


def choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(f'"{option}"' for option in choices)
        raise ValueError(f"{name} must be one of {listed}, but got {value!r}.")


def tail(confidence: float, side: str) -> float:
    """The probability that each limit is allowed to miss: α/2 for two sides, α for one."""
    level = single("confidence", numbers("confidence", confidence))
    if not 0 < level < 1:
        example = level if 1 < level < 100 else 95
        raise ValueError(
            f"confidence must be a fraction strictly between 0 and 1, but got {level:g}. "
            f"For {example:g}%, write {example / 100:g}."
        )
    choice("side", side, SIDES)
    return (1 - level) / 2 if side == "two-sided" else 1 - level


def generator(rng: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a whole number from 0 up, a NumPy Generator or None, but got {rng!r}."
        ) from None
