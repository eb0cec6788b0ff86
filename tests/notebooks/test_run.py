"""Strict nbval: a fresh run of each lesson and deck gives the stored text outputs."""

import subprocess
import sys

import pytest

from tests.notebooks.test_stored import NOTEBOOKS, STORED


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.relative_to(NOTEBOOKS).as_posix())
def test_strict_nbval(path):
    options = ["--nbval", "--nbval-current-env", "--nbval-cell-timeout=300", "--noconftest"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-o", "addopts=", *options, path],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert "skipped" not in run.stdout
