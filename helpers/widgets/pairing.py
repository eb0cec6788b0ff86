"""Lesson 08: two errors and their overlap, paired against unpaired."""

from helpers.plots.picture import Picture
from helpers.plots.two_classifiers import paired_and_unpaired
from helpers.widgets import controls
from helpers.widgets.explorer import Explorer


def paired_against_unpaired() -> Explorer:
    """`overlap` is the share of the better classifier's mistakes that the other makes too."""

    def view(error_a: float, error_b: float, overlap: float, n: int) -> Picture:
        wrong_a, wrong_b = round(error_a * n), round(error_b * n)
        both = round(overlap * min(wrong_a, wrong_b))
        return paired_and_unpaired(wrong_a - both, wrong_b - both, both, n)

    settings = {
        "error_a": controls.slider("A's sample error", 0.15, 0, 0.5),
        "error_b": controls.slider("B's sample error", 0.13, 0, 0.5),
        "overlap": controls.slider("overlap", 0.96, 0, 1),
        "n": controls.steps_slider("test examples n", 1000, (40, 100, 200, 500, 1000, 2000, 5000)),
    }
    return Explorer(view, settings)
