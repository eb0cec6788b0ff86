"""Installs the course as a student would. It needs the network, so it runs only when named."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.browser.driving import serving

ROOT = Path(__file__).parents[2]
SET = "03-confidence-intervals.ipynb"


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_commands_work_outside_the_checkout(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("uv", "venv", "clean")
    run("uv", "pip", "install", "--python", "clean", source(tmp_path))
    scripts = tmp_path / "clean" / ("Scripts" if os.name == "nt" else "bin")
    true_error, course = shutil.which("true-error", path=scripts), tmp_path / "my course"
    mine = course / "notebooks/exercises" / SET
    mine.parent.mkdir(parents=True)
    mine.write_bytes((ROOT / "notebooks/solutions" / SET).read_bytes())

    fetch = build_opener(ProxyHandler({})).open
    with serving(["lab", course], tmp_path, program=[true_error]) as server:
        for path in ("notebooks/00-start-here.ipynb", "figures/README.md", "docs/teaching.md"):
            with fetch(server.url(f"api/contents/{path}")) as reply:
                assert json.load(reply)["content"]
    said = (tmp_path / "server.log").read_text(encoding="utf-8")
    assert SET in said.partition("Left alone")[2]
    assert "keep_pictures | extension was successfully loaded" in said

    run(true_error, "grade", course / "notebooks/solutions" / SET, mine.parent, "--out", "marks")
    with Path("marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = (row for row in csv.DictReader(file) if row["student"] == Path(SET).stem)
    assert float(row["total"]) == float(row["possible"]) > 0

    Path("mine.csv").write_bytes(b"truth,model\n" + b"a,b\n" * 12 + b"a,a\nb,b\n" * 14)
    verdict = json.loads(run(true_error, "report", "mine.csv", "--json"))
    assert (verdict["n"], verdict["classifiers"][0]["errors"]) == (40, 12)

    presenting = serving(["present", "3"], tmp_path, program=[true_error])
    with presenting as server, fetch(server.url()) as reply:
        assert b'<nav id="steps">' in reply.read()
