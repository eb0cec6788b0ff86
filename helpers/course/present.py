"""`true-error present`: shows a deck as slides, with live widgets and no code."""

import os
from pathlib import Path

import click

from helpers.course import material


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("deck", required=False, default="")
@click.argument("options", nargs=-1, type=click.UNPROCESSED, metavar="[VOILA OPTIONS]")
def present(deck: str, options: tuple[str, ...]) -> None:
    """Present a lecture deck in the browser. DECK is its number, or the path of a notebook.

    Page Down and Page Up, or the arrows, turn the slides. N opens the speaker's notes in a window
    of their own. Further options, such as --port 9000 or --no-browser, go to Voilà.
    """
    notebook = _find(deck)
    # Voilà looks for templates in Jupyter's data folders alone.
    folders = [str(Path(__file__).with_name("slides")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))

    from traitlets.config import Config
    from voila.app import Voila

    defaults = Config()
    defaults.VoilaConfiguration.template = "true-error"
    defaults.VoilaConfiguration.show_tracebacks = True
    defaults.Voila.auto_token = True
    Voila.launch_instance(argv=[str(notebook.resolve()), *options], config=defaults)


def _find(deck: str) -> Path:
    if deck.endswith(".ipynb") and Path(deck).is_file():
        return Path(deck)
    # A lecturer's laid-out copy may hold their changes, so it comes first.
    lectures = material.default_folder() / "notebooks/lectures"
    if not lectures.is_dir():
        lectures = material.SOURCE / "notebooks/lectures"
    decks = sorted(lectures.glob("*.ipynb"))
    for path in decks:
        if deck.lstrip("0") in (path.name.partition("-")[0], path.stem, path.name):
            return path
    listed = "".join(f"\n  {path.stem}" for path in decks)
    fault = f"There is no deck {deck!r}. " if deck else ""
    raise click.UsageError(f"{fault}Give a notebook's path, or the number of one of:{listed}")
