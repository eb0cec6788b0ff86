"""Runs each `bench_NAME.py`, or those named, and prints its `rows()` as a Markdown table."""

import importlib
from pathlib import Path

import click

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names):
    for name in names or NAMES:
        click.echo(f"\n## {name}\n\n| what | measured | target |\n|---|---|---|")
        for row in importlib.import_module(f"tests.benchmarks.bench_{name}").rows():
            missed = "" if row.met is None or row.met else " (**missed**)"
            click.echo(f"| {row.what} | {row.measured} | {row.target}{missed} |")


if __name__ == "__main__":
    main()
