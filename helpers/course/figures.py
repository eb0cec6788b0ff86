"""Exports the pictures of the cells tagged `figure:NAME`, and lists them in an index."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from helpers.course.execute import read

FORMATS = ("png", "svg")
_TAG = "figure:"
_INDEX_HEAD = """# Figures

The lessons' key figures, for slides and handouts, under the project's MIT licence.
`true-error build` writes this folder from the lessons' own cells.
"""


def tagged(notebook: NotebookNode) -> Iterator[tuple[int, str]]:
    """The index of each tagged cell, and its figure's name."""
    for index, cell in enumerate(notebook.cells):
        for tag in cell.metadata.get("tags", []):
            if tag.startswith(_TAG):
                yield index, tag.removeprefix(_TAG)


def export_code(notebook: NotebookNode, folder: Path) -> dict[int, str]:
    """Code to run after each tagged cell, which saves the picture or widget just shown."""
    # Not IPython's `_`, which a lesson may have used as a variable.
    save = "Out[max(Out)].save({!r})"
    return {
        index: "\n".join(save.format(str(folder / f"{name}.{kind}")) for kind in FORMATS)
        for index, name in tagged(notebook)
    }


def index_page(lessons: Iterable[Path]) -> str:
    parts = [_INDEX_HEAD]
    for path in lessons:
        notebook = read(path)
        title = notebook.cells[0].source.splitlines()[0].removeprefix("# ")
        entries = [_entry(notebook.cells[index], name) for index, name in tagged(notebook)]
        if any(entries):
            parts += [f"## [{title}](../notebooks/{path.name})\n", *filter(None, entries)]
    return "\n".join(parts)


def _entry(cell: NotebookNode, name: str) -> str:
    output = cell.outputs[-1] if cell.outputs else {}
    # Another lesson may have been edited and not yet rebuilt.
    if "alt" not in output.get("metadata", {}).get("image/png", {}):
        return ""
    files = " · ".join(f"[{name}.{kind}]({name}.{kind})" for kind in FORMATS)
    alt = output["metadata"]["image/png"]["alt"]
    return f"![{alt}]({name}.png)\n\n{output['data']['text/plain']} {files}\n"
