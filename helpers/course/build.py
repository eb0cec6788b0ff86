"""`true-error build`: brings stored outputs, figures and student copies up to date."""

import tempfile
from pathlib import Path

import click

# Where a folder keeps what is built: the course's own layout, then a lecturer's.
_PLACES = ("notebooks", "notebooks/lectures", "notebooks/solutions", "solutions")


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def build(paths: tuple[Path, ...]) -> None:
    """Re-run the notebooks, store their outputs, and regenerate figures/ and exercises/.

    Run it in the course's folder, or give PATHS: notebooks, or folders of them. A notebook with
    ### BEGIN SOLUTION markers is an exercise set. Its student copy goes to exercises/, which is
    beside the set's folder if that is called solutions/, and otherwise inside it.
    """
    from tqdm import tqdm

    from helpers.course import execute, figures

    notebooks = [found for path in paths or [Path()] for found in _notebooks(path, bool(paths))]
    changed = []
    with tqdm(notebooks, unit="notebook") as progress:
        for path in progress:
            progress.set_description(path.stem)
            changed += _rebuild(path)
    lessons = sorted(Path("notebooks").glob("*.ipynb"))
    index = Path("figures/README.md")
    if any(lesson.samefile(path) for lesson in lessons for path in notebooks):
        changed += [index] * execute.write_if_changed(index, figures.index_page(lessons).encode())
    click.echo("\n".join(f"Wrote {path}" for path in changed) or "Everything was up to date.")


def _notebooks(path: Path, was_named: bool) -> list[Path]:
    from helpers.course.exercise_sets.build import holds_a_set

    if not path.is_dir():
        return [path]
    found = [file for place in _PLACES for file in sorted((path / place).glob("*.ipynb"))]
    # Unless asked, never run and overwrite whatever notebooks happen to lie here.
    found += [file for file in sorted(path.glob("*.ipynb")) if was_named or holds_a_set(file)]
    if not found:
        raise click.ClickException(
            f"There is no notebooks/, solutions/ or exercise set in {path.resolve()}. "
            "Run this in the course's folder, or name the notebooks."
        )
    return found


def _rebuild(path: Path) -> list[Path]:
    """Run one notebook, and return the files that changed."""
    from helpers.course import execute, figures
    from helpers.course.exercise_sets.build import build_set, holds_a_set

    if holds_a_set(path):
        return build_set(path)
    notebook = execute.read(path)
    with tempfile.TemporaryDirectory() as scratch:
        execute.execute(notebook, path, after=figures.export_code(notebook, Path(scratch)))
        exported = {
            path.parent / ".." / "figures" / file.name: file.read_bytes()
            for file in sorted(Path(scratch).iterdir())
        }
    changed = [path] if execute.store(notebook, path) else []
    return changed + [
        file.resolve() for file, data in exported.items() if execute.write_if_changed(file, data)
    ]
