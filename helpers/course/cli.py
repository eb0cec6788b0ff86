"""The `true-error` command: its subcommands, one file each."""

import click


@click.group()
@click.version_option(package_name="true-error")
def main() -> None:
    """True Error: a course on how good a classifier really is."""
