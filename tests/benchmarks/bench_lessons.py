"""Each lesson from top to bottom, with the kernel's start."""

from functools import partial

from helpers.course import execute, material
from tests.benchmarks.measure import once, takes


def rows():
    for path in sorted((material.SOURCE / "notebooks").glob("*.ipynb")):
        yield takes(path.stem, once(partial(execute.execute, execute.read(path), path)), 15)
