"""The z and t tables, computed."""

from scipy import special

from helpers.stats import checks


def z_from_tail(tail: float) -> float:
    """The z that leaves probability `tail` of the standard normal above it."""
    return 0.0 - float(special.ndtri(tail))


def z_value(confidence: float = 0.95, *, side: str = "two-sided") -> float:
    """How many standard deviations of a normal distribution hold the given probability.

    Mitchell (1997), table 5.1.

    >>> round(z_value(0.95), 3), round(z_value(0.95, side="upper"), 3)
    (1.96, 1.645)
    """
    return z_from_tail(checks.tail(confidence, side))


def t_value(confidence: float, df: float, *, side: str = "two-sided") -> float:
    """The counterpart of `z_value` for Student's t with `df` degrees of freedom.

    Mitchell (1997), table 5.6. Infinite `df` gives z.

    >>> round(t_value(0.95, 9), 3)
    2.262
    """
    tail = checks.tail(confidence, side)
    if isinstance(df, float) and df == float("inf"):
        return z_from_tail(tail)
    df = checks.single("df", checks.numbers("df", df))
    if df <= 0:
        raise ValueError(f"df must be above 0, but got {df:g}. With k folds it is k - 1.")
    return 0.0 - float(special.stdtrit(df, tail))
