"""Builds one exercise set: runs the solution, and writes the student's copy."""

import tempfile
from pathlib import Path

from tqdm import tqdm

from helpers.course import execute
from helpers.course.exercise_sets import side_files, student_copy
from helpers.course.exercise_sets.cells import Unreadable, read_cells
from helpers.course.exercise_sets.markers import is_a_set
from helpers.course.exercise_sets.reader import read_scheme
from helpers.course.exercise_sets.scheme import Scheme
from helpers.course.grading.rehearsal import rehearse


def holds_a_set(path: Path) -> bool:
    try:
        return is_a_set(read_cells(path))
    except Unreadable:
        return False


def build_set(path: Path) -> list[Path]:
    """Returns the files that changed."""
    scheme = read_scheme(path)
    solution = execute.read(path)
    execute.execute(solution, path)
    target = student_copy.destination(path)
    notebooks = {path: solution, target: student_copy.blank_notebook(scheme, solution)}
    # The course's own questions have tests of their own.
    if any(check.tests for check in scheme.checks):
        with tempfile.TemporaryDirectory() as scratch:
            execute.store(notebooks[target], Path(scratch, path.name))
            rehearse(scheme, Path(scratch, path.name))
    changed = [file for file, notebook in notebooks.items() if execute.store(notebook, file)]
    # Only what the copy itself names: a file that a hidden test reads may be a key.
    for name in side_files.named(student_copy.blank_cells(scheme), path.parent):
        if execute.write_if_changed(target.parent / name, (path.parent / name).read_bytes()):
            changed.append(target.parent / name)
    tqdm.write(_outline(scheme))
    return changed


def _outline(scheme: Scheme) -> str:
    """What the grader will make of the set, for its author to look over."""
    columns = ", ".join(f"{check.name} ({check.points:g})" for check in scheme.checks)
    unchecked = sorted(scheme.needed.keys() - {check.answer_cell for check in scheme.checks})
    lines = [
        f"{scheme.path.name} is marked out of {scheme.possible:g}: {columns or 'it has no checks'}."
    ]
    return "\n".join(
        lines + [f"  The answer in cell {n} has no check of its own." for n in unchecked]
    )
