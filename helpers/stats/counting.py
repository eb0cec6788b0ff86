"""From labels and predictions to counts of errors."""

from numpy.typing import ArrayLike

from helpers.stats.labels import mistakes


def count_errors(y_true: ArrayLike, y_pred: ArrayLike) -> int:
    """r, the number of positions at which the prediction differs from the true label.

    >>> count_errors(["cat", "dog", "dog"], ["cat", "cat", "dog"])
    1
    """
    return int(mistakes(y_true, y_pred).sum())


def sample_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """r/n, the share of the examples that are misclassified (Mitchell 1997, section 5.2.1).

    >>> sample_error([0, 1, 1, 0], [0, 1, 0, 0])
    0.25
    """
    return float(mistakes(y_true, y_pred).mean())


def count_disagreements(y_true: ArrayLike, pred_a: ArrayLike, pred_b: ArrayLike) -> tuple[int, int]:
    """How many examples only A gets wrong, and how many only B gets wrong.

    >>> count_disagreements([0, 0, 1, 1], [1, 1, 0, 1], [0, 0, 0, 0])
    (2, 1)
    """
    a_wrong, b_wrong = mistakes(y_true, pred_a, "pred_a"), mistakes(y_true, pred_b, "pred_b")
    return int((a_wrong & ~b_wrong).sum()), int((b_wrong & ~a_wrong).sum())
