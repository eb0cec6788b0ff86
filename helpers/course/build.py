"""`true-error build`: brings stored outputs and figures up to date with the code."""

import tempfile
from pathlib import Path

import click


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def build(paths: tuple[Path, ...]) -> None:
    """Re-run the notebooks, store their outputs and regenerate figures/.

    Run it in the course's folder. PATHS limits it to those notebooks.
    """
    from tqdm import tqdm

    from helpers.course import execute, figures

    lessons = sorted(Path("notebooks").glob("*.ipynb"))
    notebooks = list(paths) or [*lessons, *sorted(Path("notebooks/lectures").glob("*.ipynb"))]
    if not notebooks:
        raise click.ClickException("There is no notebooks/ here. Run this in the course's folder.")
    changed = []
    with tqdm(notebooks, unit="notebook") as progress:
        for path in progress:
            progress.set_description(path.stem)
            changed += _rebuild(path)
    index = Path("figures/README.md")
    if lessons and execute.write_if_changed(index, figures.index_page(lessons).encode()):
        changed.append(index)
    click.echo("\n".join(f"Wrote {path}" for path in changed) or "Everything was up to date.")


def _rebuild(path: Path) -> list[Path]:
    """Run one notebook, and return the files that changed."""
    from helpers.course import execute, figures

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
