import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.course.cli import main


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notebooks").mkdir()
    return tmp_path / "notebooks/01-lesson.ipynb"


def build():
    return CliRunner().invoke(main, ["build"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_stores_pictures_and_figures_and_a_second_run_changes_nothing(lesson, tmp_path):
    shows = "from helpers import widgets\n_ = 0\nwidgets.repeated_experiment()"
    tagged = new_code_cell(shows, metadata={"tags": ["figure:01-key"]})
    nbformat.write(new_notebook(cells=[new_markdown_cell("# 01 · A lesson"), tagged]), lesson)
    assert build().exit_code == 0
    first = contents(tmp_path)
    assert set(first) == {lesson.name, "01-key.png", "01-key.svg", "README.md"}
    assert b"intervals hold the true error" in first["README.md"]
    assert set(nbformat.read(lesson, 4).cells[1].outputs[0].data) == {"image/png", "text/plain"}
    assert "up to date" in build().output
    assert contents(tmp_path) == first


def test_a_failing_lesson_is_named_and_left_as_it_was(lesson):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), lesson)
    before, result = lesson.read_bytes(), build()
    assert result.exit_code == 1
    assert "01-lesson.ipynb failed" in result.output and "ZeroDivisionError" in result.output
    assert lesson.read_bytes() == before


def test_a_corrupt_lesson_is_named(lesson):
    lesson.write_bytes(b"{not json")
    assert "01-lesson.ipynb cannot be read as a notebook" in build().output
