"""From counts to intervals, verdicts and the cautions that go with them."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from helpers.report.findings import Classifier, Comparison
from helpers.report.priors import Priors, shares
from helpers.report.result import Report
from helpers.report.tally import Tally
from helpers.report.wording import counted, joined, listed, option, quoted
from helpers.stats.intervals import error_interval
from helpers.stats.paired import mcnemar_test, paired_difference_interval
from helpers.stats.results import Interval
from helpers.stats.stratified import stratified_interval
from helpers.stats.stratified_exact import MOST_EXAMPLES

_FEW_DISAGREEMENTS = 25
_FEW_ERRORS = 5


def judge(
    tally: Tally, confidence: float, side: str, method: str, priors: Priors | None = None
) -> Report:
    weights = None if priors is None else shares(priors, tally.classes)

    def classifier(name: str) -> Classifier:
        errors, stratified = tally.errors[name], None
        if weights is not None:
            sizes = tally.sizes[weights > 0]
            has_exact = len(sizes) <= 2 and sizes.sum() <= MOST_EXAMPLES
            same = method == "normal" or (method == "exact" and has_exact)
            stratified = stratified_interval(
                errors,
                tally.sizes,
                weights,
                confidence=confidence,
                side=side,
                method=method if same else "score",
            )
        total = int(errors.sum())
        interval = error_interval(total, tally.n, confidence=confidence, side=side, method=method)
        counts = zip(errors.tolist(), tally.sizes.tolist(), strict=True)
        by_class = dict(zip(tally.classes, counts, strict=True))
        return Classifier(name, total, interval, by_class, stratified)

    report = Report(
        n=tally.n,
        truth=tally.truth,
        classifiers=tuple(map(classifier, tally.errors)),
        comparisons=tuple(_compare(tally, confidence)),
        priors=None if weights is None else dict(zip(tally.classes, weights.tolist(), strict=True)),
        cautions=(),
        unused=tuple(tally.unused),
        origin=tally.origin,
    )
    cautions = [*tally.cautions, *_about_errors(report, tally), *_about_pairs(report)]
    return replace(report, cautions=tuple(cautions))


def _compare(tally: Tally, confidence: float) -> Iterator[Comparison]:
    """Tango's interval leaves out zero just when McNemar's chi-squared test rejects it.

    Bonferroni's adjustment keeps that so, because it scales both by the same number.
    """
    pairs = len(tally.disagreements)
    if not pairs:
        return
    only_a, only_b = np.transpose(list(tally.disagreements.values()))
    each = confidence if pairs == 1 else 1 - (1 - confidence) / pairs
    every = paired_difference_interval(only_a, only_b, tally.n, confidence=each)
    pvalues = np.minimum(1, pairs * mcnemar_test(only_a, only_b, method="chi2").pvalue)
    for i, (names, counts) in enumerate(tally.disagreements.items()):
        estimate, low, high = (float(x[i]) for x in (every.estimate, *every))
        interval = replace(every, estimate=estimate, low=low, high=high)
        yield Comparison(*names, *counts, interval, float(pvalues[i]))


def _about_errors(report: Report, tally: Tally) -> Iterator[str]:
    inherited: dict[tuple[str, str], list[str]] = {}
    for c in report.classifiers:
        for what, interval in (("interval", c.interval), ("stratified interval", c.stratified)):
            for caution in interval.cautions if interval else ():
                inherited.setdefault((what, caution), []).append(c.name)
    for (what, caution), names in inherited.items():
        yield f"The {what} of {listed(names)}: {_in_our_options(caution)}"

    if tally.n < 30:
        yield f"With only {counted(tally.n, 'example')}, the test says little about the true error."
    if rare := [c.name for c in report.classifiers if _is_rough(c.interval, c.errors)]:
        yield (
            f"With fewer than {_FEW_ERRORS} errors, the interval of {listed(rare)} is only "
            f"approximate. For a guarantee, choose exact with {option('method')}."
        )
    if len(tally.classes) == 1:
        yield (
            f"Every true label is {quoted(tally.classes[0])}, so the error is that of this class "
            "alone."
        )
        return
    commonest, others = tally.classes[tally.sizes.argmax()], tally.n - tally.sizes.max()
    if weak := [c.name for c in report.classifiers if c.errors >= others and not report.priors]:
        yield (
            f"Always answering {quoted(commonest)} would make {counted(others, 'error')} on this "
            f"test, which is no more than {listed(weak)} made."
        )


def _is_rough(interval: Interval, errors: int) -> bool:
    return errors < _FEW_ERRORS and interval.method != "exact" and not interval.cautions


def _in_our_options(caution: str) -> str:
    caution = re.sub('use method="score"( or "exact")?', 'use method="wilson"', caution)
    advice = re.sub(r"use method=(.*)\.", rf"choose \1 with {option('method')}.", caution)
    return advice.replace('"', "")


def _about_pairs(report: Report) -> Iterator[str]:
    thin = [
        f"{quoted(c.a)} against {quoted(c.b)}"
        for c in report.comparisons
        if c.better and c.only_a_wrong + c.only_b_wrong < _FEW_DISAGREEMENTS
    ]
    if thin:
        yield (
            f"The verdict on {joined(thin, 3)} rests on fewer than {_FEW_DISAGREEMENTS} "
            "disagreements, where the p-value is rough and tends to be too small. Confirm it on "
            "more examples."
        )
    if report.priors and report.comparisons:
        yield (
            "The differences are for the classes as they occur in the test set. Under the "
            "priors, the classifiers may rank in another order."
        )
    if len(report.classifiers) > 2:
        yield (
            f"If you pick the best of these {len(report.classifiers)} by this test, its error "
            "here will flatter it. Measure the winner again on fresh examples."
        )
