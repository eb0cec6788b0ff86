"""Cross-validates two scikit-learn classifiers on the same folds, and tests the differences."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, get_tags, indexable
from sklearn.utils.parallel import Parallel, delayed
from tqdm import tqdm

from helpers.splits import DEFAULTS, Fold, make_folds, mitchell_cautions
from helpers.stats import checks
from helpers.stats.checks import Floats
from helpers.stats.comparison import Comparison
from helpers.stats.counting import sample_error
from helpers.stats.folds import five_by_two_test, paired_t_test
from helpers.stats.labels import checked_column

__all__ = ["compare_learners"]

_SECONDS_BEFORE_PROGRESS = 5


def compare_learners(
    a: Any,
    b: Any,
    X: Any,
    y: ArrayLike,
    *,
    method: str = "corrected",
    cv: Any = None,
    groups: ArrayLike | None = None,
    confidence: float = 0.95,
    rng: checks.Seed = None,
    n_jobs: int | None = None,
) -> Comparison:
    """Does learner `a` or learner `b` err less, when trained on data like X and y?

    Copies of both are trained and tested on the same folds. The result has the `.differences`
    (A's error minus B's, by fold), `.statistic`, `.pvalue`, `.interval` and `.cautions`.

    `method` is "corrected" (Nadeau and Bengio's t, on 10 × 10 stratified folds), "kfold"
    (Mitchell's t, on 10), "5x2cv-f" or "5x2cv-t". For the first two, `cv` may give other folds:
    their number, a splitter, or a list of (train, test) positions. Rows with the same value in
    `groups` stay on one side of each fold. `rng` seeds the folds, unless `cv` brings its own, and
    each `random_state` that a learner leaves unset. `n_jobs` is joblib's.

    >>> from sklearn.datasets import load_iris
    >>> from sklearn.dummy import DummyClassifier
    >>> from sklearn.naive_bayes import GaussianNB
    >>> X, y = load_iris(return_X_y=True)
    >>> compare_learners(GaussianNB(), DummyClassifier(), X, y, method="5x2cv-f", rng=0)
    A (GaussianNB) is better than B (DummyClassifier), at 95% confidence:
    A's error minus B's is -0.615 (5×2cv F on 10 folds, p < 0.0001).
    """
    checks.choice("method", method, DEFAULTS)
    checks.tail(confidence, "two-sided")
    generator = checks.generator(rng)
    learners = dict([_named("A", a), _named("B", b)])
    X, labels, units = _checked_data(X, y, groups)
    folds = make_folds(method, cv, X, labels, units, generator)
    differences = _differences(learners, X, labels, folds, generator, n_jobs)
    if method.startswith("5x2cv"):
        differences = differences.reshape(5, 2)
        result = five_by_two_test(differences, method=method[-1])
    else:
        trained, tested = np.sum([(len(train), len(test)) for train, test in folds], axis=0)
        ratio = tested / trained if method == "corrected" else 0
        result = paired_t_test(differences, confidence=confidence, test_to_train=ratio)
    if method == "kfold":
        result = replace(result, cautions=result.cautions + mitchell_cautions(folds, len(labels)))
    name_a, name_b = learners
    return Comparison(
        **vars(result), differences=differences, _names=(name_a, name_b), _confidence=confidence
    )


def _named(letter: str, learner: Any) -> tuple[str, Any]:
    needs = ("fit", "get_params", "__sklearn_tags__")
    if (
        isinstance(learner, type)
        or not all(hasattr(learner, name) for name in needs)
        or get_tags(learner).estimator_type not in ("classifier", None)
        or not (hasattr(learner, "predict") or is_classifier(learner))
    ):
        raise ValueError(
            f"{letter.lower()} must be a scikit-learn classifier, such as GaussianNB(), or a "
            f"pipeline that ends in one, but got {learner!r:.60}."
        )
    last = learner[-1] if isinstance(learner, Pipeline) else learner
    return f"{letter} ({type(last).__name__})", learner


def _checked_data(X: Any, y: ArrayLike, groups: ArrayLike | None) -> tuple[Any, Any, Any]:
    if isinstance(X, str) or not (hasattr(X, "__len__") or hasattr(X, "shape")):
        raise ValueError(f"X must be an array, table or list with a row an example, not {X!r:.60}.")
    (X,) = indexable(X)
    rows = X.shape[0] if hasattr(X, "shape") else len(X)

    def column(name: str, values: ArrayLike) -> Any:
        checked, _ = checked_column(name, values)
        if len(checked) != rows:
            raise ValueError(f"X has {rows} rows but {name} has {len(checked)}. Give one a row.")
        # scikit-learn refuses numbers that are held as objects.
        return np.array(checked.tolist()) if checked.dtype == object else checked

    return X, column("y", y), None if groups is None else column("groups", groups)


def _differences(
    learners: dict[str, Any],
    X: Any,
    y: Any,
    folds: list[Fold],
    rng: np.random.Generator,
    n_jobs: int | None,
) -> Floats:
    # Seeded here and not in the workers, so that every back end gives the same numbers.
    seeds = rng.integers(2**31, size=len(folds)).tolist()
    unset = {name: _unset_seeds(learner) for name, learner in learners.items()}
    fits = (
        delayed(_test_error)(
            clone(learner).set_params(**dict.fromkeys(unset[name], seed)),
            X,
            y,
            fold,
            f"Learner {name} failed on fold {number} of {len(folds)}",
        )
        for number, (fold, seed) in enumerate(zip(folds, seeds, strict=True), 1)
        for name, learner in learners.items()
    )
    finished = Parallel(n_jobs=n_jobs, return_as="generator")(fits)
    with tqdm(
        finished, total=2 * len(folds), unit="fit", delay=_SECONDS_BEFORE_PROGRESS, leave=False
    ) as progress:
        errors = list(progress)
    return np.subtract(errors[0::2], errors[1::2])


def _unset_seeds(learner: Any) -> list[str]:
    return [
        name
        for name, value in learner.get_params().items()
        if name.rpartition("__")[2] == "random_state" and value is None
    ]


def _test_error(learner: Any, X: Any, y: Any, fold: Fold, failure: str) -> float:
    train, test = fold
    try:
        X_train, X_test = _safe_indexing(X, train), _safe_indexing(X, test)
        if get_tags(learner).input_tags.pairwise:  # X is a kernel: its columns are examples too
            X_train, X_test = (_safe_indexing(rows, train, axis=1) for rows in (X_train, X_test))
        learner.fit(X_train, y[train])
        return sample_error(y[test], learner.predict(X_test))
    except Exception as error:
        raise RuntimeError(f"{failure}. {type(error).__name__}: {error}") from error
