import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, zero_one_loss

from helpers import count_disagreements, count_errors, sample_error


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame])
@pytest.mark.parametrize("classes", [[0, 1, 2], ["cat", "dog"], [False, True], [2.5, 3.0]])
def test_agrees_with_scikit_learn(column, classes):
    truth, a, b = np.random.default_rng(0).choice(classes, (3, 50))
    columns = [column(values.tolist()) for values in (truth, a, b)]
    assert sample_error(*columns[:2]) == pytest.approx(
        zero_one_loss(truth.astype(str), a.astype(str))
    )
    table = confusion_matrix(a != truth, b != truth)
    assert count_errors(*columns[:2]) == table[1].sum()
    assert count_disagreements(*columns) == (table[1, 0], table[0, 1])


def test_equal_numbers_match_whatever_their_type():
    assert count_errors([1, 0, 1], [1.0, 0.0, 0.0]) == 1
    assert count_errors([1, 0, 1], np.array([True, False, True])) == 0


def test_series_are_compared_by_position():
    assert count_errors(pd.Series([0, 1], index=[5, 4]), pd.Series([0, 1])) == 0


@pytest.mark.parametrize(
    ("truth", "predicted", "message"),
    [
        (["1", "0"], [1, 0], '"1" is not 1'),
        ([1, 0], [0.9, 0.2], "y_pred holds scores or probabilities"),
        ([1, 0], [[0.1, 0.9], [0.8, 0.2]], "probabilities or one-hot"),
        ([1, 0], [1, np.nan], "y_pred has a missing value.*position 1"),
        (["a", None], ["a", "b"], "y_true has a missing value"),
        (["a", "b"], pd.Series(["a", None], dtype="string"), "y_pred has a missing value"),
        ([1, 0, 1], [1, 0], "length 3 but y_pred has length 2"),
        ([], [], "y_true is empty"),
        (1, 1, "must be a list"),
    ],
)
def test_a_pair_that_would_be_miscounted_is_refused(truth, predicted, message):
    with pytest.raises(ValueError, match=message):
        sample_error(truth, predicted)
